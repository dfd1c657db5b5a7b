#include "ui/setup/checks_page.h"

#include "ui/common/banner.h"
#include "ui/common/buttons.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/labels.h"
#include "ui/common/question.h"
#include "ui/common/views.h"
#include "ui/forms/parameter_text.h"
#include "ui/setup/fix_panel.h"

#include <QBoxLayout>
#include <QPushButton>

namespace twintrail {
namespace {

enum class CheckRank { Failed, Warning, AwaitsPrepare, Passed };

CheckRank rankOfCheck(const QJsonObject& check) {
    if (check["AwaitsPrepare"].toBool())
        return CheckRank::AwaitsPrepare;
    if (check["Result"] == "Failed")
        return CheckRank::Failed;
    return check["Result"] == "Warning" ? CheckRank::Warning : CheckRank::Passed;
}

} // namespace

QString ChecksPage::headingFor(Subject subject) {
    if (subject == Subject::Tables)
        return tr("Can these tables be replicated?");
    return subject == Subject::Source ? tr("Is the source ready?") : tr("Is the target ready?");
}

QString ChecksPage::purposeFor(Subject subject) {
    if (subject == Subject::Tables)
        return tr("Mend what has failed, or go back and untick that table. Select several rows to mend them at once.");
    return tr("Select a row to see its fix. You can run the SQL from here, or copy it for whoever has the rights.");
}

QVariant ChecksPage::resultOf(const QJsonObject& check, int role) {
    const bool isWord = role == Qt::DisplayRole;
    if (!isWord && role != Qt::DecorationRole)
        return {};
    switch (rankOfCheck(check)) {
    case CheckRank::Failed:
        return isWord ? QVariant(tr("Failed")) : icon("failed", Tone::Bad);
    case CheckRank::Warning:
        return isWord ? QVariant(tr("Warning")) : icon("warning", Tone::Warning);
    case CheckRank::AwaitsPrepare:
        return isWord ? QVariant(tr("On Finish")) : icon("waiting", Tone::Busy);
    case CheckRank::Passed:
        break;
    }
    return isWord ? QVariant(tr("Passed")) : icon("done", Tone::Good);
}

ChecksPage::ChecksPage(SetupSession& session, Subject subject)
    : SetupPage(QStringList{"sourceChecksPage", "tableChecksPage", "targetChecksPage"}.at(static_cast<int>(subject)),
                session, headingFor(subject), purposeFor(subject)),
      subject_(subject),
      model_(new JsonRowsModel({{tr("Result"), resultOf}, JsonRowsModel::field(tr("Finding"), "Text")}, this)),
      view_(newListView("checks", tr("Checks"))), verdictIcon_(new IconLabel(1.2)), verdict_(new TextLabel("verdict")),
      outcome_(new Banner("outcome", tr("Outcome of the fix"), Tone::Busy)), fix_(new FixPanel) {
    view_->setModel(model_);
    view_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view_->setMinimumHeight(lines(this, 5));
    setColumnWidths(view_, {10.5});
    scaleFont(verdict_, 1, QFont::Bold);
    auto* again = newNonDefaultButton("checkAgain", tr("Check &again"), icon("reconnecting"));

    auto* top = new QHBoxLayout;
    top->addWidget(verdictIcon_);
    top->addWidget(verdict_, 1);
    top->addWidget(again);
    column()->addLayout(top);
    column()->addWidget(outcome_);
    column()->addWidget(view_, 1);
    column()->addWidget(fix_);
    setFocusProxy(view_);

    connect(again, &QPushButton::clicked, this, &ChecksPage::checkAgain);
    connect(fix_, &FixPanel::runRequested, this, &ChecksPage::runFixes);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ChecksPage::showSelection);
}

QJsonObject& ChecksPage::survey() const {
    return subject_ == Subject::Target ? draft().targetSurvey : draft().sourceSurvey;
}

const FormValues& ChecksPage::connection() const {
    return subject_ == Subject::Target ? draft().target : draft().source;
}

QStringList ChecksPage::lists() const {
    if (subject_ == Subject::Target)
        return {"Checks", "TableChecks"};
    return {subject_ == Subject::Source ? "Checks" : "TableChecks"};
}

bool ChecksPage::isNeeded() const {
    return subject_ != Subject::Tables || !survey().value("TableChecks").toArray().isEmpty();
}

void ChecksPage::enter() {
    fixesRun_.clear();
    showSurvey();
}

// Whether a target's table fits can depend on the data, which the user may know better.
bool ChecksPage::isComplete() const {
    return findingsOf(survey(), "Failed", {lists().first()}).isEmpty();
}

void ChecksPage::leave(const Proceed& proceed) {
    const QStringList misfits = findingsOf(survey(), "Failed", lists());
    if (misfits.isEmpty()) {
        proceed();
        return;
    }
    askBefore(this, tr("Tables do not fit"),
              tr("%1\n\nThe replication stops at the first row that the target refuses, until you have mended it. "
                 "Nothing is lost.")
                  .arg(misfits.mid(0, 3).join('\n')),
              tr("Go on anyway"), proceed);
}

void ChecksPage::showSurvey() {
    QList<QJsonObject> checks;
    for (const QString& list : lists()) {
        const QJsonArray found = survey().value(list).toArray();
        for (const QJsonValue check : found)
            checks.append(check.toObject());
    }
    std::ranges::stable_sort(checks, {}, rankOfCheck);
    QJsonArray rows;
    for (const QJsonObject& check : std::as_const(checks))
        rows.append(check);
    fix_->setAbilities(survey().value("RunsFixes").toBool(),
                       parameterNamed("user").appliesTo(connection().value("dbtype").toStdString()),
                       subject_ != Subject::Target);
    model_->setRows(rows);
    view_->selectionModel()->setCurrentIndex(model_->index(0, 0),
                                             QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    showSelection();
    showVerdict();
    showOutcomeOfFixes();
    Q_EMIT completeChanged();
}

void ChecksPage::showVerdict() {
    const auto failed = static_cast<int>(findingsOf(survey(), "Failed", lists()).size());
    const auto warnings = static_cast<int>(findingsOf(survey(), "Warning", lists()).size());
    verdictIcon_->setIcon(failed > 0 ? icon("failed", Tone::Bad) : icon("done", Tone::Good));
    verdict_->setTone(failed > 0 ? Tone::Bad : Tone::Good);
    if (failed > 0)
        verdict_->setText(tr("Not ready. Checks that have failed: %1").arg(failed));
    else
        verdict_->setText(warnings > 0 ? tr("Ready. Warnings to read: %1").arg(warnings) : tr("Ready."));
}

void ChecksPage::showSelection() {
    QModelIndexList rows = view_->selectionModel()->selectedRows();
    std::ranges::sort(rows, {}, &QModelIndex::row);
    QList<QJsonObject> checks;
    for (const QModelIndex& row : std::as_const(rows))
        checks.append(model_->rowAt(row.row()));
    fix_->showChecks(checks);
}

void ChecksPage::checkAgain() {
    using Scope = SetupDraft::Scope;
    const Scope scope = subject_ == Subject::Source ? Scope::Connection : Scope::Tables;
    session().plan(tr("Checking…"), subject_ == Subject::Target ? draft().planApply(scope) : draft().planCapture(scope),
                   nullptr, [this](const QJsonObject& plan) {
                       survey() = plan;
                       showSurvey();
                   });
}

QString ChecksPage::findingOfFix(const QString& id) const {
    for (const QJsonValue check : model_->rows()) {
        if (check["FixId"] == id)
            return check["Text"].toString();
    }
    return {};
}

void ChecksPage::runFixes() {
    FormValues values = fix_->mendValues();
    const QStringList ids = values.value("fixes").split(',');
    values["database"] = subject_ == Subject::Target ? "target" : "source";
    outcome_->setText({});
    mendedFinding_ = ids.size() == 1 ? findingOfFix(ids.first()) : QString();
    session().run(tr("Running the SQL…"), setupCommand("mend", values, connection()),
                  [this, ids](const Answer& answer) {
                      if (answer.exitStatus != 0) {
                          session().refuse(refusalText(answer));
                          return;
                      }
                      fixesRun_ += ids;
                      checkAgain();
                  });
}

void ChecksPage::showOutcomeOfFixes() {
    const bool anyRan = !fixesRun_.isEmpty();
    const QSet<QString> run(fixesRun_.cbegin(), fixesRun_.cend());
    fixesRun_.clear();
    bool awaitsRestart = false;
    for (const QJsonValue check : model_->rows()) {
        if (run.contains(check["FixId"].toString())) {
            fixesRun_.append(check["FixId"].toString());
            awaitsRestart |= check["NeedsRestart"].toBool();
        }
    }
    if (awaitsRestart)
        outcome_->setText(tr("The SQL has run. Now restart the database server, then press Check again."));
    else if (!fixesRun_.isEmpty())
        outcome_->setText(tr("The SQL has run, but its check has not passed yet. Check again, or run it as an "
                             "administrator."));
    else if (anyRan && !mendedFinding_.isEmpty())
        outcome_->setText(tr("Mended, and no longer true: %1").arg(mendedFinding_));
    else
        outcome_->setText(anyRan ? tr("The checks that you selected are mended.") : QString());
}

} // namespace twintrail
