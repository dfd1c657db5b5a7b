#include "ui/setup/tables_page.h"

#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/forms/parameter_text.h"
#include "ui/tables/table_tree.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace twintrail {
namespace {

/// How the names of their masks begin, in the order of the tree's columns.
QStringList tickedKinds() {
    return {"load", "dml", "ddl"};
}

} // namespace

TablesPage::TablesPage(SetupSession& session)
    : SetupPage("tablesPage", session, tr("Which tables are replicated?"),
                tr("Load copies the rows that a table has now. Changes follows its inserts, updates and deletes. "
                   "Schema follows its ALTER and DROP.")),
      tree_(new TableTree("tables", {tr("Load"), tr("Changes"), tr("Schema")})) {
    auto* refresh = newNonDefaultButton("refresh", tr("List &again"), icon("reconnecting"));
    connect(refresh, &QPushButton::clicked, this, &TablesPage::listTables);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(newParagraph("laterTables", Tone::Muted,
                                   tr("Where all or most tables are ticked, tables that are created later are "
                                      "replicated too. The review shows the exact masks.")),
                      1);
    bottom->addWidget(refresh, 0, Qt::AlignTop);
    column()->addWidget(tree_, 1);
    column()->addLayout(bottom);
    setFocusProxy(tree_->findChild<QLineEdit*>("search"));
}

void TablesPage::enter() {
    if (listedDatabase_ == draft().sourceSurvey.value("Database").toString())
        return;
    listedDatabase_.reset();
    tree_->setTables({});
    listTables();
}

void TablesPage::listTables() {
    Command command = setupCommand("list", {}, draft().source);
    command.parameters.prepend({"tables", QString()});
    session().run(tr("Listing the tables…"), command, [this](const Answer& answer) {
        if (answer.exitStatus != 0) {
            session().refuse(refusalText(answer));
            return;
        }
        const bool isFirstList = tree_->tables().empty();
        tree_->setTables(answer.json.toArray());
        for (int kind = 0; isFirstList && kind < tickedKinds().size(); ++kind)
            tree_->setTicked(kind, true);
        listedDatabase_ = draft().sourceSurvey.value("Database").toString();
    });
}

void TablesPage::leave(const Proceed& proceed) {
    FormValues& masks = draft().masks;
    for (int kind = 0; kind < tickedKinds().size(); ++kind) {
        const MaskPair pair = tree_->masks(kind);
        masks[tickedKinds().at(kind) + "include"] = pair.include;
        masks[tickedKinds().at(kind) + "exclude"] = pair.exclude;
    }
    if (masks["loadinclude"].isEmpty() && masks["dmlinclude"].isEmpty()) {
        session().refuse(
            tree_->tables().empty() && listedDatabase_
                ? tr("This database has no tables. Go back and check its name, or create them and list again.")
                : tr("Tick Load or Changes for at least one table."));
        return;
    }
    session().plan(tr("Checking the tables…"), draft().planCapture(SetupDraft::Scope::Tables), nullptr,
                   [this, proceed](const QJsonObject& plan) {
                       draft().sourceSurvey = plan;
                       proceed();
                   });
}

} // namespace twintrail
