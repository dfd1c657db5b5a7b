#include "ui/objects/object_wizard.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_runner.h"
#include "ui/common/labels.h"
#include "ui/common/panes.h"
#include "ui/common/question.h"
#include "ui/common/sql_view.h"
#include "ui/forms/parameter_text.h"
#include "ui/objects/load_masks.h"
#include "ui/objects/table_editor.h"
#include "ui/previews/preview_panel.h"
#include "ui/tables/table_tree.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>

namespace twintrail {
namespace {

/// By tick column.
QStringList maskFamiliesOf(const ObjectSettings& settings) {
    return settings.masks.isEmpty() ? QStringList() : QStringList{"dml", "ddl", "load"};
}

MaskPair pairOf(const ObjectSettings& settings, const QString& family) {
    return {settings.masks[family + "include"], settings.masks[family + "exclude"]};
}

} // namespace

ObjectWizard::ObjectWizard(EngineLink& link, const Command& source, const Command& preview,
                           const ObjectSettings& settings, QWidget* parent)
    : ScreenDialog("objectWizard", tr("Object Wizard"), parent, {84, 44}), source_(source), given_(settings),
      rules_(settings.maps), runner_(new CommandRunner(link, this)),
      tree_(new TableTree("tables",
                          settings.masks.isEmpty() ? QStringList() : QStringList{tr("DML"), tr("DDL"), tr("Load")})),
      pages_(new QStackedWidget), heading_(newParagraph("step")),
      refusal_(new Banner("refusal", tr("Refusal"), Tone::Bad)), text_(new SqlView("written", tr("Masks and rules"))),
      reread_(newButton("reread", tr("Refresh"), icon("reconnecting"))), back_(newButton("back", tr("&Back"))),
      next_(newButton("next", tr("&Next"))), finish_(newButton("finish", tr("&Use these masks and rules"))) {
    given_.maps = rules_.texts();
    refusal_->addCopyButton();
    pages_->addWidget(newChoicePage(link));
    pages_->addWidget(newReviewPage(link, preview));
    auto* busy = new BusyBar(*runner_);
    busy->setText(tr("Reading the source's tables…"));
    QPushButton* cancel = newButton("close", tr("Cancel"));

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(reread_);
    buttons->addWidget(busy, 100);
    buttons->addStretch(1);
    for (QPushButton* button : {back_, next_, finish_, cancel})
        buttons->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(heading_);
    layout->addWidget(pages_, 1);
    layout->addWidget(refusal_);
    layout->addLayout(buttons);
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setAutoDefault(false);

    connect(reread_, &QPushButton::clicked, this, &ObjectWizard::readTables);
    connect(back_, &QPushButton::clicked, this, [this] { showPage(0); });
    connect(next_, &QPushButton::clicked, this, [this] { showPage(1); });
    connect(cancel, &QPushButton::clicked, this, &ObjectWizard::reject);
    connect(finish_, &QPushButton::clicked, this, [this] {
        Q_EMIT written(this->settings());
        accept();
    });
    showPage(0);
    next_->setEnabled(false);
    readTables();
}

QWidget* ObjectWizard::newChoicePage(EngineLink& link) {
    Command listColumns = listCommand("columns");
    listColumns.parameters.emplace_back("cached", "1");
    auto* editor = new TableEditor(link, listColumns, rules_, tree_->maskWriter());
    connect(tree_, &TableTree::currentChanged, editor, [this, editor] { editor->setTable(tree_->current()); });
    connect(editor, &TableEditor::rulesChanged, this, &ObjectWizard::showRemarks);
    return newSplitter("choiceSplitter", Qt::Horizontal, {{tree_, 58}, {editor, 42}});
}

QWidget* ObjectWizard::newReviewPage(EngineLink& link, const Command& preview) {
    preview_ = new PreviewPanel(link, [this, preview] {
        Command command = preview;
        const ObjectSettings now = settings();
        for (auto mask = now.masks.begin(); mask != now.masks.end(); ++mask)
            command.parameters.append(parameterOfWord(mask.key() + '=' + mask.value()));
        command.parameters.append(parameterOfWord("map="));
        for (const QString& rule : now.maps)
            command.parameters.append({"map", rule});
        return std::optional(command);
    });
    preview_->trustCache();
    preview_->showTransforms();
    return newSplitter("reviewSplitter", Qt::Horizontal, {{text_, 40}, {preview_, 60}});
}

Command ObjectWizard::listCommand(const QString& what) const {
    Command command{"list", source_.parameters};
    command.parameters.prepend(parameterOfWord(what));
    return command;
}

void ObjectWizard::readTables() {
    refusal_->setText({});
    runner_->run(listCommand("tables"), [this](const Answer& answer) { takeTables(answer); });
}

void ObjectWizard::takeTables(const Answer& answer) {
    if (answer.exitStatus != 0)
        return refusal_->setText(refusalText(answer));
    // A table that is new since the last reading is ticked as the masks would take it.
    const ObjectSettings now = settings();
    const QStringList families = maskFamiliesOf(given_);
    tree_->setTables(answer.json.toArray());
    givenTicks_.clear();
    for (int column = 0; column < families.size(); ++column) {
        tree_->setTicked(column, pairOf(given_, families[column]));
        givenTicks_.push_back(tree_->ticked(column));
        tree_->setTicked(column, pairOf(now, families[column]));
    }
    showRemarks();
}

void ObjectWizard::showRemarks() {
    tree_->setRemarks([this](const TableName& table) {
        const TableChoice choice = rules_.table(table);
        if (choice.isLeftOut)
            return tr("[REMOVED]");
        if (choice.name != table)
            return QStringLiteral("→ ") + QString::fromStdString(choice.name.text());
        return rules_.hasColumnRules(table) ? tr("Columns changed") : QString();
    });
    refusal_->setText(rules_.mistake());
    next_->setEnabled(refusal_->text().isEmpty());
}

void ObjectWizard::showPage(int page) {
    const bool isReview = page == 1;
    const QString choose =
        given_.masks.isEmpty()
            ? tr("Step 1 of 2: choose a table to rename it, to leave it out, or to change its columns.")
            : tr("Step 1 of 2: tick the tables whose changes (DML), schema changes (DDL) and present "
                 "rows (Load) are replicated. Choose one to rename it or to change its columns.");
    heading_->setText(isReview ? tr("Step 2 of 2: these masks and rules go into the form; nothing is saved yet. A mask "
                                    "with % also takes tables that are created later.")
                               : choose);
    if (isReview) {
        const ObjectSettings now = settings();
        QStringList words;
        for (const QString& family : maskFamiliesOf(now))
            words << family + "include=" + pairOf(now, family).include
                  << family + "exclude=" + pairOf(now, family).exclude;
        for (const QString& rule : now.maps)
            words << "map=" + rule;
        text_->setText(words.isEmpty() ? tr("There are no rules.") : words.join('\n'));
        preview_->follow();
    }
    pages_->setCurrentIndex(page);
    reread_->setHidden(isReview);
    back_->setEnabled(isReview);
    next_->setHidden(isReview);
    finish_->setVisible(isReview);
    (isReview ? finish_ : tree_->findChild<QWidget*>("search"))->setFocus();
}

ObjectSettings ObjectWizard::settings() const {
    ObjectSettings now{given_.masks, rules_.texts()};
    const QStringList families = maskFamiliesOf(given_);
    for (int column = 0; column < std::ssize(givenTicks_); ++column) {
        const QString& family = families[column];
        if (tree_->ticked(column) == givenTicks_[static_cast<std::size_t>(column)])
            continue;
        MaskPair masks = tree_->masks(column);
        if (family == "load")
            masks = withLoadOptions(masks, pairOf(given_, family), tree_->ticked(column), tree_->maskWriter());
        now.masks[family + "include"] = masks.include;
        now.masks[family + "exclude"] = masks.exclude;
    }
    return now;
}

void ObjectWizard::reject() {
    if (settings() == given_)
        return ScreenDialog::reject();
    askBefore(this, tr("Discard the choices?"), tr("What you have chosen in the object wizard is lost."), tr("Discard"),
              [this] { done(Rejected); });
}

} // namespace twintrail
