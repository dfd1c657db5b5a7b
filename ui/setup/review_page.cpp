#include "ui/setup/review_page.h"

#include "ui/common/banner.h"
#include "ui/common/format.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/labels.h"
#include "ui/common/question.h"
#include "ui/common/sql_view.h"
#include "ui/common/views.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QTabWidget>

namespace twintrail {
namespace {

QString asBullets(const QStringList& sentences) {
    return QStringLiteral("•  ") + sentences.join(QStringLiteral("\n•  "));
}

QString titleOfPlan(const QJsonObject& plan) {
    return plan["DatabaseTitle"].toString() + ' ' + plan["Database"].toString();
}

JsonRowsModel::Column loadFigure(const QString& title, const QString& name) {
    return {title, [name](const QJsonObject& row, int role) -> QVariant {
                if (role == Qt::TextAlignmentRole)
                    return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
                const qint64 figure = row[name].toInteger();
                if (role != Qt::DisplayRole)
                    return {};
                if (figure == 0)
                    return Format::unknown();
                return name == "LoadBytes" ? Format::bytes(figure) : QLocale().toString(figure);
            }};
}

QString parameterLines(const QString& heading, const FormValues& values) {
    QString text = heading + '\n';
    for (auto entry = values.begin(); entry != values.end(); ++entry) {
        const bool isSecret = parameterNamed(entry.key().toStdString()).type == ParameterType::Secret;
        if (!entry->isEmpty())
            text += "  " + entry.key() + '=' + (isSecret ? QStringLiteral("********") : *entry) + '\n';
    }
    return text;
}

} // namespace

ReviewPage::ReviewPage(SetupSession& session)
    : SetupPage("reviewPage", session, tr("This is what Finish will do"),
                tr("Figures are estimates from the source's statistics.")),
      sourceTitle_(newSubheading({})), targetTitle_(newSubheading({})), source_(newParagraph("sourceSummary")),
      target_(newParagraph("targetSummary")), loss_(new Banner("loss", tr("Rows that will be lost"), Tone::Warning)),
      tabs_(new QTabWidget), warnings_(new JsonRowsModel({JsonRowsModel::field(tr("Finding"), "Text")}, this)),
      sourceSql_(new SqlView("sourceSql", tr("SQL for the source"))),
      targetSql_(new SqlView("targetSql", tr("SQL for the target"))),
      settings_(new SqlView("parameters", tr("Settings"))) {
    auto* sides = new QGridLayout;
    sides->setHorizontalSpacing(lines(this, 1.5));
    sides->addWidget(sourceTitle_, 0, 0);
    sides->addWidget(targetTitle_, 0, 1);
    sides->addWidget(source_, 1, 0);
    sides->addWidget(target_, 1, 1);
    sides->setColumnStretch(0, 1);
    sides->setColumnStretch(1, 1);
    for (TextLabel* title : {sourceTitle_, targetTitle_})
        title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (TextLabel* summary : {source_, target_})
        summary->setAlignment(Qt::AlignLeft | Qt::AlignTop);

    QTreeView* warnings = newListView("findings", tr("Warnings"));
    warnings->setModel(warnings_);
    warnings->setHeaderHidden(true);
    setEmptyText(warnings, tr("There are no warnings."));
    tabs_->setObjectName("details");
    tabs_->setDocumentMode(true);
    tabs_->addTab(newTablesView(), tr("Tables"));
    tabs_->addTab(sourceSql_, tr("SQL for the source"));
    tabs_->addTab(targetSql_, tr("SQL for the target"));
    tabs_->addTab(settings_, tr("Settings"));
    tabs_->addTab(warnings, QString());
    tabs_->setTabVisible(tabs_->indexOf(sourceSql_), !draft().existingCapture);

    column()->addLayout(sides);
    column()->addWidget(loss_);
    column()->addWidget(tabs_, 1);
    setFocusProxy(tabs_);
}

QString ReviewPage::actionText(const QString& action) {
    const QMap<QString, QString> texts{{"Create", tr("Created and loaded")},
                                       {"Fill", tr("Loaded")},
                                       {"Merge", tr("Merged by key")},
                                       {"Empty", tr("Emptied and loaded")},
                                       {"Recreate", tr("Dropped, created and loaded")},
                                       {"Follow", tr("Not loaded")},
                                       {"Missing", tr("Missing in the target")}};
    return texts.value(action, action);
}

QWidget* ReviewPage::newTablesView() {
    const auto action = [](const QJsonObject& row, int role) -> QVariant {
        const QString name = row["Action"].toString();
        if (role == Qt::DecorationRole && (name == "Empty" || name == "Recreate" || name == "Missing"))
            return icon("warning", Tone::Warning);
        return role == Qt::DisplayRole ? actionText(name) : QVariant();
    };
    tables_ = new JsonRowsModel({JsonRowsModel::field(tr("Source table"), "Table"),
                                 JsonRowsModel::field(tr("Target table"), "TargetTable"),
                                 {tr("Will be"), action},
                                 loadFigure(tr("Rows"), "LoadRows"),
                                 loadFigure(tr("Size"), "LoadBytes")},
                                this);
    QTreeView* view = newListView("plannedTables", tr("Tables"));
    view->setModel(tables_);
    setColumnWidths(view, {11, 11, 13, 5.5});
    return view;
}

QStringList ReviewPage::sourceSummary() const {
    const QList<QJsonObject> loaded =
        tablesWithAction(draft().applyPlan, {"Create", "Fill", "Merge", "Empty", "Recreate"});
    qint64 rows = 0;
    qint64 bytes = 0;
    for (const QJsonObject& table : loaded) {
        rows += table["LoadRows"].toInteger();
        bytes += table["LoadBytes"].toInteger();
    }
    QStringList sentences;
    if (const std::optional<ProcessView>& capture = draft().existingCapture) {
        sentences << tr("It and its other targets stay as they are.");
        if (!capture->isActive())
            sentences << tr("Its capture is not running. Rows arrive once you run it.");
    } else {
        if (!draft().capturePlan.value("IsPrepared").toBool())
            sentences << tr("Twintrail's own objects will be installed.");
        sentences
            << tr("Tables whose changes it will record: %1").arg(draft().capturePlan.value("CapturedTables").toInt());
    }
    sentences << tr("Tables to read once, while they stay in use: %1").arg(loaded.size());
    if (rows > 0)
        sentences << tr("That is about %1 rows in %2.").arg(QLocale().toString(rows), Format::bytes(bytes));
    else if (!loaded.isEmpty())
        sentences << tr("It has no estimate of their rows.");
    return sentences;
}

QStringList ReviewPage::targetSummary() const {
    const QJsonObject& plan = draft().applyPlan;
    QStringList sentences;
    if (!plan["IsPrepared"].toBool())
        sentences << tr("Twintrail's own objects will be installed.");
    for (const char* action : {"Create", "Fill", "Merge", "Empty", "Recreate", "Follow", "Missing"}) {
        if (const qsizetype count = tablesWithAction(plan, {action}).size(); count > 0)
            sentences
                << tr("%1: %2 of %3 tables").arg(actionText(action)).arg(count).arg(plan["Tables"].toArray().size());
    }
    if (const QString quiet = draft().applyOptions.value("repuser"); !quiet.isEmpty())
        sentences << (quiet == "1" ? tr("Its triggers stay quiet for replicated rows.")
                                   : tr("Its triggers fire for replicated rows."));
    sentences << (draft().unattended ? tr("Replication starts now, and whenever Twintrail starts.")
                                     : tr("Replication starts now. Once stopped, it waits for you."));
    if (draft().unattended && draft().canHaveService())
        sentences << tr("A systemd service of your account runs it, also after a reboot.");
    return sentences;
}

QString ReviewPage::settingsText() const {
    using Scope = SetupDraft::Scope;
    QString apply =
        parameterLines(tr("Apply %1").arg(draft().applyPlan.value("Id").toInt()), draft().applyValues(Scope::Options));
    if (draft().existingCapture)
        return apply;
    return parameterLines(tr("Capture %1").arg(draft().capturePlan.value("Id").toInt()),
                          draft().captureValues(Scope::Options)) +
           '\n' + apply;
}

void ReviewPage::enter() {
    const QJsonObject& capture = draft().capturePlan;
    const QJsonObject& apply = draft().applyPlan;
    const std::optional<ProcessView>& existing = draft().existingCapture;
    sourceTitle_->setText(
        tr("Source: %1").arg(existing ? existing->databaseTitle + ' ' + existing->database : titleOfPlan(capture)));
    targetTitle_->setText(tr("Target: %1").arg(titleOfPlan(apply)));
    source_->setText(asBullets(sourceSummary()));
    target_->setText(asBullets(targetSummary()));
    const QStringList emptied = fieldOfEach(tablesWithAction(apply, {"Empty", "Recreate"}), "TargetTable");
    loss_->setText(
        emptied.isEmpty()
            ? QString()
            : tr("In %1, all rows of %2 will be deleted for good.").arg(apply["Database"].toString(), someOf(emptied)));
    tables_->setRows(apply["Tables"].toArray());
    sourceSql_->setText("-- " + tr("Beside this, the first run takes its place in the source's log.") + '\n' +
                        capture["SQL"].toString());
    targetSql_->setText("-- " + tr("Beside this, the load creates, empties and fills tables as the tab Tables lists.") +
                        '\n' + apply["SQL"].toString());
    settings_->setText(settingsText());

    QJsonArray findings;
    for (const QString& text :
         findingsOf(apply, "Failed") + findingsOf(capture, "Warning") + findingsOf(apply, "Warning"))
        findings.append(QJsonObject{{"Text", text}});
    warnings_->setRows(findings);
    tabs_->setTabText(tabs_->count() - 1, tr("Warnings (%1)").arg(findings.size()));
}

void ReviewPage::leave(const Proceed& proceed) {
    if (loss_->text().isEmpty())
        proceed();
    else
        askBefore(this, tr("Delete rows in the target"), loss_->text(), tr("Delete them and finish"), proceed);
}

} // namespace twintrail
