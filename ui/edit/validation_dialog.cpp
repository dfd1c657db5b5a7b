#include "ui/edit/validation_dialog.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_runner.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/screen_dialog.h"
#include "ui/common/sql_view.h"
#include "ui/common/views.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QPushButton>

#include <algorithm>

namespace twintrail {
namespace {

class ValidationDialog final : public ScreenDialog {
    Q_DECLARE_TR_FUNCTIONS(ValidationDialog)

public:
    ValidationDialog(EngineLink& link, const ProcessView& process, bool hasUnsavedChanges, QWidget* parent)
        : ScreenDialog("validation", tr("Validate"), parent, {52, 30}), command_(process.command("validate")),
          runner_(new CommandRunner(link, this)), valid_(new Banner("valid", tr("Result"), Tone::Good)),
          invalid_(new Banner("invalid", tr("Result"), Tone::Bad)), view_(newListView("checks", tr("Checks"))),
          model_(new JsonRowsModel({{tr("Result"), resultOf}, JsonRowsModel::field(tr("Check"), "Text")}, this)),
          fix_(new Banner("fix", tr("Fix"), Tone::Busy)), sql_(new SqlView) {
        auto* unsaved = new Banner("unsaved", tr("Note"), Tone::Warning);
        if (hasUnsavedChanges)
            unsaved->setText(tr("This checks the process as it is saved, without the changes in the form."));
        invalid_->addCopyButton();
        fix_->addCopyButton();
        view_->setModel(model_);
        setColumnWidths(view_, {9.5});
        auto* busy = new BusyBar(*runner_);
        busy->setText(tr("Checking the databases…"));
        QPushButton* again = newButton("again", tr("Check &again"));
        QPushButton* close = newButton("close", tr("Close"));

        auto* buttons = new QHBoxLayout;
        buttons->addWidget(busy, 100);
        buttons->addStretch(1);
        buttons->addWidget(again);
        buttons->addWidget(close);
        auto* layout = new QVBoxLayout(this);
        for (QWidget* part : std::initializer_list<QWidget*>{unsaved, valid_, invalid_, view_, fix_, sql_})
            layout->addWidget(part, part == view_ ? 1 : 0);
        layout->addLayout(buttons);

        connect(again, &QPushButton::clicked, this, [this] { validate(); });
        connect(close, &QPushButton::clicked, this, &QDialog::reject);
        connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                [this](const QModelIndex& index) { showFix(model_->rowAt(index.row())); });
        validate();
    }

private:
    static QVariant resultOf(const QJsonObject& check, int role) {
        const QString result = check["Result"].toString();
        const bool isText = role == Qt::DisplayRole;
        if (!isText && role != Qt::DecorationRole)
            return {};
        if (result == "Passed")
            return isText ? QVariant(tr("Passed")) : QVariant(icon("done", Tone::Good));
        if (result == "Warning")
            return isText ? QVariant(tr("Warning")) : QVariant(icon("warning", Tone::Warning));
        return isText ? QVariant(tr("Failed")) : QVariant(icon("failed", Tone::Bad));
    }

    void validate() {
        valid_->setText({});
        invalid_->setText({});
        model_->setRows({});
        showFix({});
        runner_->run(command_, [this](const Answer& answer) { showChecks(answer); });
    }

    void showChecks(const Answer& answer) {
        const QJsonArray checks = answer.json["Checks"].toArray();
        QJsonArray worstFirst;
        for (const char* result : {"Failed", "Warning", "Passed"}) {
            for (const auto& check : checks) {
                if (check.toObject().value("Result") == result)
                    worstFirst.append(check);
            }
        }
        model_->setRows(worstFirst);
        view_->setCurrentIndex(model_->index(0, 0));
        showFix(model_->rowAt(0));
        if (answer.exitStatus == 0)
            valid_->setText(tr("The process is valid."));
        else
            invalid_->setText(checks.isEmpty() ? answer.text : tr("The process is not valid."));
    }

    void showFix(const QJsonObject& check) {
        const bool isAmiss = !check.isEmpty() && check["Result"] != "Passed";
        fix_->setText(isAmiss ? (check["Text"].toString() + '\n' + check["Fix"].toString()).trimmed() : QString());
        sql_->setText(isAmiss ? check["FixSQL"].toString() : QString());
        sql_->setHidden(sql_->text().isEmpty());
    }

    Command command_;
    CommandRunner* runner_;
    Banner* valid_;
    Banner* invalid_;
    QTreeView* view_;
    JsonRowsModel* model_;
    Banner* fix_;
    SqlView* sql_;
};

} // namespace

void openValidation(EngineLink& link, const ProcessView& process, bool hasUnsavedChanges, QWidget* parent) {
    (new ValidationDialog(link, process, hasUnsavedChanges, parent))->show();
}

} // namespace twintrail
