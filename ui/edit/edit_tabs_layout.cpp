// Which parameter stands on which tab. Whatever is named nowhere here is offered under Advanced Settings.

#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/common/panes.h"
#include "ui/edit/advanced_page.h"
#include "ui/edit/edit_tabs.h"
#include "ui/edit/form_page.h"
#include "ui/edit/mask_page.h"
#include "ui/edit/row_list.h"
#include "ui/edit/rule_page.h"
#include "ui/forms/connection_form.h"
#include "ui/previews/preview_panel.h"

#include <QFormLayout>
#include <QPushButton>

namespace twintrail {
namespace {

/// The catalogue's `id` also stands for an incident's.
const Parameter& processIdParameter() {
    static const Parameter id{.name = "id",
                              .help = QT_TRANSLATE_NOOP("Parameter", "The number of the process."),
                              .label = QT_TRANSLATE_NOOP("Parameter", "Id")};
    return id;
}

Role roleOfEdited(const ProcessView& process) {
    return process.isCapture ? Role::Capture : Role::Apply;
}

} // namespace

ParameterForm* EditTabs::newForm(const QString& objectName, const QStringList& names) {
    ParameterList parameters;
    for (const QString& name : names)
        parameters.push_back(name == "id" ? &processIdParameter() : &parameterNamed(name.toStdString()));
    pendingNames_ << names;
    return new ParameterForm(objectName, parameters);
}

void EditTabs::addGeneralTabs() {
    const QString nameField = process_.isCapture ? "name" : "capturename";
    QStringList names{"id", nameField, "notification", "debuglevel", "autostart"};
    if (!process_.isCapture)
        names << "repuser";
    ParameterForm* form = newForm("generalForm", names);
    form->setReadOnly("id");
    form->setReadOnly(nameField);
    auto* general = new FormPage(form);
    general->offerChannels(link_);
    addParts("general", tr("General"), {general});

    auto* connection = new ConnectionForm(link_, roleOfEdited(process_));
    connection->setStoredProcess(process_);
    connection_ = new FormPage(connection);
    for (const Parameter* parameter : parametersIn({ParameterGroup::Connection}))
        pendingNames_ << QString::fromStdString(parameter->name);
    addParts("database", tr("Database Settings"), {connection_});
}

void EditTabs::addTablesTab() {
    masks_ = new MaskPage;
    selectionPages_ << masks_;
    pendingNames_ << MaskPage::names();
    auto* top = new QWidget;
    auto* layout = new QHBoxLayout(top);
    layout->setContentsMargins({});
    layout->addWidget(newParagraph("about", Tone::Muted,
                                   tr("Lists of schema.table, with % for any characters. An exclude list wins "
                                      "over its include list.")),
                      1);
    layout->addWidget(newWizardButton());
    addParts("tables", tr("Tables"), {top, masks_}, newPreviewPlace());
}

void EditTabs::addParametersTab() {
    const QStringList names =
        process_.isCapture
            ? QStringList{"loadthreads", "maxreadrate", "trailfilesize", "trailmaxsize", "sourceretainwarn"}
            : QStringList{"ddlprocessing", "cleanuptrail", "restartattempts", "batchmode", "bulkthreshold", "onerror"};
    addParts("parameters", tr("Process Parameters"), {new FormPage(newForm("parameterForm", names))});
}

void EditTabs::addRuleTabs() {
    const QString mapHelp =
        process_.isCapture
            ? tr("They hold for all applies of this capture. The first rule that matches a table or a column decides "
                 "it.")
            : tr("They hold for this apply only, and see the names that the capture's rules give. The first rule that "
                 "matches a table or a column decides it.");
    maps_ = new RulePage("map", tr("Rules"), mapHelp, tr("Add a rule"));
    maps_->addButton(newWizardButton());
    selectionPages_ << maps_;
    pendingNames_ << "map";
    addParts("rules", tr("Transformation Rules"), {maps_, newRuleExamples()}, newPreviewPlace());
    if (process_.isCapture)
        return;
    auto* filters = new RulePage("filter", tr("Filters"),
                                 tr("A filter skips the ticked operations where its condition is true. Loads are not "
                                    "filtered."),
                                 tr("Add a filter"));
    auto* gates = new RulePage("gate", tr("Gates"),
                               tr("A gate keeps only the rows where its condition is true, in loads too. A row that "
                                  "moves out is deleted."),
                               tr("Add a gate"));
    selectionPages_ << filters << gates;
    pendingNames_ << "filter"
                  << "gate";
    addParts("dataFilter", tr("Data Filter"), {filters, gates}, newPreviewPlace());
}

void EditTabs::addAdvancedTab() {
    auto* page = new AdvancedPage(roleOfEdited(process_), tabTitles_);
    addParts("advanced", tr("Advanced Settings"), {page}, page->newReference());
}

QPushButton* EditTabs::newWizardButton() {
    QPushButton* button = newButton("wizard", tr("Object &wizard…"), icon("database"));
    connect(button, &QPushButton::clicked, this, &EditTabs::openWizard);
    return button;
}

QWidget* EditTabs::newRuleExamples() {
    const std::pair<QString, const char*> examples[] = {
        {tr("Move or rename"), "public.emp%:hr.staff%"},
        {tr("Leave tables out"), "public.work_%:NULL"},
        {tr("Rename a column"), "public.%.ident:public.%.id"},
        {tr("Leave a column out"), "s.t.note:s.t.NULL"},
        {tr("Change a type"), "s.t.flag:s.t.flag,TYPE=boolean"},
        {tr("Change a value"), R"sql(s.t.name:s.t.name,DATA="upper({})")sql"},
        {tr("Add a column"), R"sql(s.t.NULL:s.t.site,TYPE=text,DATA="'east'")sql"},
        {tr("Choose the key"), "s.t.code:s.t.code,KEY=1"}};
    auto* table = new QWidget;
    auto* rows = new QFormLayout(table);
    rows->setContentsMargins({});
    rows->setHorizontalSpacing(lines(this, 1));
    rows->setVerticalSpacing(lines(this, 0.15));
    auto* heading = new TextLabel("examples", Tone::Plain, tr("Examples"));
    scaleFont(heading, 1, QFont::DemiBold);
    rows->addRow(heading);
    for (const auto& [meaning, rule] : examples) {
        auto* text = new QLabel(rule);
        text->setFont(monospacedFont(this, 0.9));
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        rows->addRow(new TextLabel("meaning", Tone::Muted, meaning), text);
    }
    return table;
}

QWidget* EditTabs::newPreviewPlace() {
    auto* place = new QWidget;
    place->setObjectName("previewPlace");
    auto* layout = new QVBoxLayout(place);
    layout->setContentsMargins({});
    if (!preview_->parentWidget())
        layout->addWidget(preview_);
    return place;
}

void EditTabs::addParts(const QString& name, const QString& title, const QWidgetList& parts, QWidget* side) {
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(QMargins() + lines(this, 0.6));
    layout->setSpacing(lines(this, 1));
    for (QWidget* part : parts) {
        layout->addWidget(part);
        if (auto* page = qobject_cast<EditPage*>(part)) {
            pages_ << page;
            connect(page, &EditPage::changed, this, [this, page] { noteChange(page); });
        }
    }
    layout->addStretch(1);
    QList<Pane> panes{{newScrollingPage({}, column), 43}};
    if (side) {
        side->layout()->setContentsMargins(QMargins() + lines(this, 0.4));
        panes.append({side, 57});
    }
    addTab(newSplitter(name, Qt::Horizontal, panes), title);
    for (const QString& parameter : std::exchange(pendingNames_, {}))
        tabTitles_[parameter] = title;
}

} // namespace twintrail
