#include "ui/tables/table_tree.h"

#include "engine/model/load_request.h"
#include "ui/common/buttons.h"
#include "ui/common/format.h"
#include "ui/common/labels.h"
#include "ui/common/views.h"
#include "ui/tables/table_tree_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>

namespace twintrail {

TableTree::TableTree(const QString& objectName, const QStringList& tickColumnTitles)
    : model_(new TableTreeModel(tickColumnTitles, this)), search_(new QLineEdit),
      view_(newListView("tree", tr("Tables"))), summary_(new TextLabel("summary", Tone::Muted)) {
    setObjectName(objectName);
    search_->setObjectName("search");
    search_->setAccessibleName(tr("Search tables"));
    search_->setPlaceholderText(tr("Search tables"));
    search_->setClearButtonEnabled(true);
    view_->setModel(model_);
    view_->setRootIsDecorated(true);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->installEventFilter(this);
    arrangeColumns();

    auto* top = new QHBoxLayout;
    top->addWidget(search_, 1);
    const auto addTickButton = [&](const QString& name, const QString& text, bool ticked) {
        QPushButton* button = newNonDefaultButton(name, text);
        button->setToolTip(tr("Acts on the tables that the search shows."));
        top->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, ticked] { model_->tickShown({}, ticked); });
    };
    if (!tickColumnTitles.isEmpty()) {
        addTickButton("tickAll", tr("Tick all"), true);
        addTickButton("tickNone", tr("Tick none"), false);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(view_, 1);
    layout->addWidget(summary_);

    connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) {
        model_->setSearch(text);
        showMatches();
    });
    connect(model_, &TableTreeModel::ticksChanged, this, &TableTree::showSummary);
    connect(model_, &TableTreeModel::ticksChanged, this, &TableTree::ticksChanged);
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &TableTree::currentChanged);
}

void TableTree::arrangeColumns() {
    QHeaderView* header = view_->header();
    header->setObjectName(objectName() + "Columns");
    const int ticks = model_->tickColumns();
    header->resizeSection(0, lines(this, ticks == 1 ? 16 : 12));
    for (int column = 1; column <= ticks; ++column)
        header->resizeSection(column, std::max(header->sectionSizeHint(column), lines(this, 2.8)));
    header->resizeSection(ticks + 1, lines(this, 4.2));
    header->resizeSection(ticks + 2, lines(this, 5.6));
}

void TableTree::setTables(const QJsonArray& tables) {
    model_->setTables(tables);
    writer_ = MaskWriter(model_->names());
    showMatches();
    Q_EMIT ticksChanged();
}

void TableTree::showMatches() {
    setEmptyText(view_, tables().empty() ? tr("There are no tables.") : tr("No table matches the search."));
    view_->expandToDepth(0);
    showSummary();
    Q_EMIT currentChanged();
}

void TableTree::showSummary() {
    const auto all = static_cast<int>(tables().size());
    QStringList parts{search_->text().isEmpty()
                          ? tr("%n table(s)", nullptr, all)
                          : tr("%1 of %n table(s) shown", nullptr, all).arg(model_->shownCount())};
    for (int column = 0; column < model_->tickColumns(); ++column) {
        const QString title = model_->headerData(column + 1, Qt::Horizontal, Qt::DisplayRole).toString();
        parts << QStringLiteral("%1: %2 (%3)")
                     .arg(title, QString::number(std::ranges::count(model_->ticks(column), true)),
                          Format::bytes(tickedBytes(column)));
    }
    summary_->setText(parts.join(QStringLiteral("  ·  ")));
}

const std::vector<TableName>& TableTree::tables() const {
    return model_->names();
}

std::optional<TableName> TableTree::current() const {
    const auto table = model_->tableAt(view_->currentIndex());
    return table ? std::optional(tables()[*table]) : std::nullopt;
}

void TableTree::setRemarks(std::function<QString(const TableName&)> remarkOf) {
    model_->setRemarks(std::move(remarkOf));
    view_->viewport()->update();
}

std::vector<TableName> TableTree::ticked(int column) const {
    std::vector<TableName> names;
    for (std::size_t table = 0; table < tables().size(); ++table) {
        if (model_->ticks(column)[table])
            names.push_back(tables()[table]);
    }
    return names;
}

void TableTree::setTicked(int column, bool all) {
    model_->setTicks(column, std::vector<bool>(tables().size(), all));
}

void TableTree::setTicked(int column, const std::function<bool(const TableName&)>& isTicked) {
    std::vector<bool> ticks;
    std::ranges::transform(tables(), std::back_inserter(ticks), isTicked);
    model_->setTicks(column, std::move(ticks));
}

void TableTree::setTicked(int column, const MaskPair& masks) {
    const TableSelection selection{MaskList(masks.include.toStdString(), loadOptionWords()),
                                   MaskList(masks.exclude.toStdString())};
    setTicked(column, [&](const TableName& name) { return selection.matches(name); });
}

MaskPair TableTree::masks(int column) const {
    return writer_.shortest(model_->ticks(column));
}

qint64 TableTree::tickedBytes(int column) const {
    qint64 sum = 0;
    for (std::size_t table = 0; table < tables().size(); ++table)
        sum += model_->ticks(column)[table] ? model_->facts()[table].bytes : 0;
    return sum;
}

bool TableTree::eventFilter(QObject* watched, QEvent* event) {
    const QModelIndex index = view_->currentIndex();
    if (event->type() != QEvent::KeyPress || !index.isValid())
        return QWidget::eventFilter(watched, event);
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Space && !index.flags().testFlag(Qt::ItemIsUserCheckable)) {
        model_->tickShown(index, !model_->isWhollyTicked(index));
        return true;
    }
    // The digits reach one column of ticks, as the arrows move by whole rows.
    if (const int column = key - Qt::Key_0;
        column >= 1 && column <= model_->tickColumns() && model_->tickColumns() > 1) {
        const QModelIndex tick = index.siblingAtColumn(column);
        const bool wasTicked = tick.data(Qt::CheckStateRole).toInt() == Qt::Checked;
        return model_->setData(tick, wasTicked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace twintrail
