#include "ui/compare/csv_choice.h"

#include "ui/compare/compare_text.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace twintrail {

void chooseCompareCsv(QWidget* parent, const QString& title, const QString& stem,
                      std::function<void(const QString&)> chosen) {
    static const QRegularExpression unfitForNames(R"([^\w.-]+)", QRegularExpression::UseUnicodePropertiesOption);
    auto* dialog = new QFileDialog(parent, title, QDir::homePath(), CompareText::tr("CSV files (*.csv)"));
    dialog->setObjectName("fileChoice");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite); // The engine overwrites no file.
    dialog->selectFile(QString(stem).replace(unfitForNames, "_") +
                       QDateTime::currentDateTime().toString("-yyyyMMdd-HHmmss") + ".csv");
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
    dialog->open();
}

} // namespace twintrail
