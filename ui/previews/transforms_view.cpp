#include "ui/previews/transforms_view.h"

#include "ui/common/banner.h"
#include "ui/previews/transforms_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTreeView>

namespace twintrail {
namespace {

/// Opening thousands of tables would bury the list, and take long.
constexpr int mostOpenedUnasked = 100;

bool changesBelowTable(const QJsonObject& table) {
    const QString effect = table[u"Effect"].toString();
    return !effect.isEmpty() && effect.count(QLatin1String("Table ")) <= effect.count(',');
}

} // namespace

TransformsView::TransformsView()
    : PreviewList("transforms", tr("Preview of transforms"), tr("Only changed tables")),
      model_(new TransformsModel(this)), refusal_(new Banner("previewRefusal", tr("Refusal"), Tone::Bad)),
      idle_(new Banner("idleRules", tr("Rules that match nothing"), Tone::Warning)) {
    view().setRootIsDecorated(true);
    view().setItemsExpandable(true);
    setModel(model_, {11, 9.5, 10, 5.8});
    view().header()->setStretchLastSection(false);
    view().header()->setSectionResizeMode(2, QHeaderView::Stretch);
    view().setIndentation(lines(this, 1));
    refusal_->addCopyButton();
    auto* box = static_cast<QBoxLayout*>(layout());
    box->insertWidget(0, refusal_);
    box->insertWidget(1, idle_);
    connect(&view(), &QTreeView::expanded, this, [this](const QModelIndex& index) { noteOpened(index, true); });
    connect(&view(), &QTreeView::collapsed, this, [this](const QModelIndex& index) { noteOpened(index, false); });
}

void TransformsView::setPreview(const Answer& answer) {
    refusal_->setText(answer.exitStatus == 0 ? QString() : answer.text);
    QStringList idle;
    for (const auto& rule : answer.json["Idle"].toArray())
        idle << rule.toObject().value("Text").toString();
    idle_->setText(idle.join('\n'));
    setTransforms(answer.json["Transforms"].toArray());
}

void TransformsView::setTransforms(const QJsonArray& transforms) {
    transforms_ = transforms;
    showRows();
}

void TransformsView::showRows() {
    const QScopedValueRollback filling(isFilling_, true);
    QList<QJsonObject> shown;
    int changed = 0;
    for (const auto& entry : std::as_const(transforms_)) {
        const QJsonObject table = entry.toObject();
        const bool isChanged = !table[u"Effect"].toString().isEmpty();
        changed += isChanged ? 1 : 0;
        if ((isChanged || !isNarrowed()) &&
            (matchesSearch(table[u"Name"].toString()) || matchesSearch(table[u"NewName"].toString())))
            shown << table;
    }
    const int scrolled = view().verticalScrollBar()->value();
    const QModelIndex current = view().currentIndex();
    const int currentRow = current.parent().isValid() ? current.parent().row() : current.row();
    const QJsonValue currentMask = model_->tables().value(currentRow).value("Mask");
    model_->setTables(shown);
    int openedUnasked = 0;
    QModelIndex cursor;
    for (int row = 0; row < shown.size(); ++row) {
        const QJsonObject& table = shown.at(row);
        if (current.isValid() && table[u"Mask"] == currentMask)
            cursor = model_->index(row, 0);
        if (!table.contains(u"Columns"))
            continue;
        const bool opensUnasked = changesBelowTable(table) && ++openedUnasked <= mostOpenedUnasked;
        if (opened_.value(table[u"Mask"].toString(), opensUnasked))
            view().expand(model_->index(row, 0));
    }
    view().doItemsLayout();
    view().setCurrentIndex(cursor);
    view().verticalScrollBar()->setValue(scrolled);
    setSummary(tr("Rules change %1 of %n table(s).", nullptr, static_cast<int>(transforms_.size())).arg(changed));
}

void TransformsView::noteOpened(const QModelIndex& index, bool isOpen) {
    if (isFilling_)
        return;
    const QJsonObject table = model_->tables().value(index.row());
    opened_[table["Mask"].toString()] = isOpen;
    if (isOpen && !table.contains("Columns"))
        Q_EMIT columnsWanted();
}

} // namespace twintrail
