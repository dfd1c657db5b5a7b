#include "ui/edit/edit_tabs.h"

#include "engine/control/parameters/catalogue.h"
#include "ui/common/theme.h"
#include "ui/edit/mask_page.h"
#include "ui/edit/rule_page.h"
#include "ui/forms/parameter_field.h"
#include "ui/forms/parameter_text.h"
#include "ui/objects/object_wizard.h"
#include "ui/previews/preview_panel.h"

#include <QCoreApplication>
#include <QLayout>
#include <QRegularExpression>

#include <algorithm>

namespace twintrail {
namespace {

bool bearsOnPreview(const QString& name) {
    const Parameter* parameter = findParameter(name.toStdString());
    return parameter && (parameter->group == ParameterGroup::Connection || parameter->type == ParameterType::Masks ||
                         parameter->type == ParameterType::Rule);
}

/// Rows that were added to a hidden tab would be painted squeezed at first: a round lays out one level of nesting.
void settleLayouts() {
    constexpr int nestingLevels = 5;
    for (int round = 0; round < nestingLevels; ++round)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

} // namespace

EditTabs::EditTabs(EngineLink& link, const ProcessView& process)
    : link_(link), process_(process), preview_(new PreviewPanel(link, [this] {
          return showsRefusal_ || checkSelection() ? std::optional(previewCommand()) : std::nullopt;
      })) {
    setObjectName("tabs");
    setAccessibleName(tr("Settings of the process"));
    addGeneralTabs();
    if (process_.isCapture)
        addTablesTab();
    addParametersTab();
    addRuleTabs();
    addAdvancedTab();
    connect(this, &QTabWidget::currentChanged, this, &EditTabs::movePreview);
    connect(this, &QTabWidget::currentChanged, this, settleLayouts);
    connect(preview_, &PreviewPanel::idleRulesArrived, this, [this](const QJsonArray& rules) {
        for (EditPage* page : std::as_const(pages_))
            page->markIdle(rules);
    });
}

void EditTabs::load(StoredProcess stored) {
    stored.values["id"] = QString::number(process_.id);
    for (EditPage* page : std::as_const(pages_)) {
        page->load(stored);
        setTabIcon(tabOf(page), {});
    }
    preview_->follow();
}

ParameterWords EditTabs::changes() const {
    ParameterWords words;
    for (const EditPage* page : pages_)
        words << page->changes();
    return words;
}

void EditTabs::noteChange(EditPage* page) {
    showsRefusal_ = false;
    setTabIcon(tabOf(page), {});
    preview_->follow();
    Q_EMIT changed();
}

void EditTabs::movePreview() {
    auto* place = currentWidget()->findChild<QWidget*>("previewPlace");
    if (!place)
        return;
    place->layout()->addWidget(preview_);
    preview_->show();
    if (currentWidget()->isAncestorOf(masks_))
        preview_->showObjects();
    else
        preview_->showTransforms();
}

int EditTabs::tabOf(const QWidget* part) const {
    int tab = 0;
    while (tab < count() && !widget(tab)->isAncestorOf(part))
        ++tab;
    return tab;
}

void EditTabs::showMistakeOn(const EditPage* page) {
    setTabIcon(tabOf(page), icon("warning", Tone::Bad));
    setCurrentIndex(tabOf(page));
    const QList<QWidget*> marks = page->findChildren<QWidget*>("mistake");
    if (const auto first = std::ranges::find_if(marks, &QWidget::isVisible); first != marks.end())
        scrollTo(*first);
}

bool EditTabs::check() {
    bool isValid = true;
    // From the last, so that the first mistake ends up on show.
    for (auto page = pages_.crbegin(); page != pages_.crend(); ++page) {
        if (!(*page)->check()) {
            showMistakeOn(*page);
            isValid = false;
        }
    }
    return isValid;
}

bool EditTabs::checkSelection() {
    bool isValid = true;
    for (EditPage* page : std::as_const(selectionPages_))
        isValid &= page->check();
    return isValid;
}

bool EditTabs::markRefusal(const Answer& answer) {
    // One that is about a rule as a whole names no parameter, but the rule.
    static const QRegularExpression namedRule(R"(\b(map|filter|gate)=(\d+))");
    const QString text = refusalText(answer);
    const QRegularExpressionMatch rule = namedRule.match(text.section('\n', 0, 0));
    const QString name = answer.json["Parameter"].toString(rule.captured(1));
    const auto number = rule.hasMatch() ? std::optional(rule.captured(2).toInt()) : std::nullopt;
    for (EditPage* page : std::as_const(pages_)) {
        if (page->mark(name, number, text)) {
            showsRefusal_ = true;
            showMistakeOn(page);
            return true;
        }
    }
    return false;
}

Command EditTabs::previewCommand(const QStringList& without) const {
    Command command = process_.command("preview");
    for (const auto& change : changes()) {
        if (bearsOnPreview(change.first) && !without.contains(change.first))
            command.parameters << change;
    }
    return command;
}

void EditTabs::openWizard() {
    for (EditPage* page : std::as_const(selectionPages_)) {
        if (!page->check())
            return showMistakeOn(page);
    }
    Command source = process_.command("list");
    ObjectSettings settings{.maps = maps_->texts()};
    if (masks_) {
        source.parameters << connection_->changes();
        settings.masks = masks_->values();
    }
    auto* wizard = new ObjectWizard(link_, source, previewCommand(MaskPage::names() << "map"), settings, this);
    connect(wizard, &ObjectWizard::written, this, [this](const ObjectSettings& written) {
        if (masks_)
            masks_->setValues(written.masks);
        maps_->setTexts(written.maps);
    });
    connect(this, &QObject::destroyed, wizard, &QObject::deleteLater);
    wizard->open();
}

} // namespace twintrail
