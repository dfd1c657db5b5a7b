#include "ui/settings/looks_page.h"

#include "ui/common/banner.h"
#include "ui/common/labels.h"
#include "ui/settings/looks.h"

#include <QComboBox>
#include <QFormLayout>

namespace twintrail {
namespace {

QComboBox* newLooksChoice(const QString& objectName, const QList<std::pair<QString, QString>>& choices,
                          const QString& chosen) {
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setMinimumWidth(lines(box, 14));
    for (const auto& [value, title] : choices)
        box->addItem(title, value);
    box->setCurrentIndex(std::max(box->findData(chosen), 0));
    return box;
}

} // namespace

LooksPage::LooksPage() {
    const Looks stored = Looks::stored();
    // Each language names itself, so that it can be found from any other.
    QComboBox* language =
        newLooksChoice("language", {{"", tr("As the system")}, {"en", "English"}, {"de", "Deutsch"}}, stored.language);
    QComboBox* appearance = newLooksChoice(
        "appearance", {{"", tr("As the system")}, {"light", tr("Light")}, {"dark", tr("Dark")}}, stored.appearance);
    auto* later = new Banner("languageNote", tr("About the language"), Tone::Busy);
    const auto chosen = [=] { return Looks{language->currentData().toString(), appearance->currentData().toString()}; };
    connect(language, &QComboBox::currentIndexChanged, this, [=] {
        chosen().store();
        later->setText(tr("The language changes when Twintrail is next opened."));
    });
    connect(appearance, &QComboBox::currentIndexChanged, this, [=] {
        chosen().store();
        chosen().applyAppearance();
    });

    auto* form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    form->setHorizontalSpacing(lines(this, 1));
    form->addRow(tr("Lan&guage"), language);
    form->addRow(tr("&Appearance"), appearance);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        newParagraph("looksNote", Tone::Muted,
                     tr("These apply to you, in every workspace. Messages from the engine are in English, and the "
                        "German texts are translated by machine.")));
    layout->addLayout(form);
    layout->addWidget(later);
    layout->addStretch();
}

} // namespace twintrail
