#pragma once

#include "engine/control/command.h"
#include "ui/previews/preview_list.h"

#include <QJsonArray>
#include <QMap>

namespace twintrail {

class Banner;
class TransformsModel;

/// What rules make of each table, down to its columns, and the rules that match nothing. The columns of its `tree`
/// are the old name, the new name or `[REMOVED]`, the effect and the rule. A table whose columns change is open.
class TransformsView final : public PreviewList {
    Q_OBJECT

public:
    TransformsView();

    /// The answer of `alter ... preview=1` or of `preview`. A refusal is shown in place of the tables.
    void setPreview(const Answer& answer);
    /// For a screen that shows refusals and warnings itself.
    void setTransforms(const QJsonArray& transforms);
    /// As masks, for the `columnsof` of `preview`.
    QStringList openedTables() const { return opened_.keys(true); }

Q_SIGNALS:
    /// A table was opened whose columns the answer left out.
    void columnsWanted();

private:
    void showRows() override;
    void noteOpened(const QModelIndex& index, bool isOpen);

    TransformsModel* model_;
    Banner* refusal_;
    Banner* idle_;
    QJsonArray transforms_;
    QMap<QString, bool> opened_; ///< What the user has opened or closed, by the table's mask.
    bool isFilling_ = false;
};

} // namespace twintrail
