#pragma once

#include <QWidget>

class QAbstractItemModel;
class QCheckBox;
class QLineEdit;
class QTreeView;

namespace twintrail {

class TextLabel;

/// What both previews have: a `search`, a check box `narrow`, the `tree` and a `summary`.
class PreviewList : public QWidget {
    Q_OBJECT

protected:
    PreviewList(const QString& objectName, const QString& accessibleName, const QString& narrowText);

    /// The widths are in lines; the last column takes the rest.
    void setModel(QAbstractItemModel* model, std::initializer_list<double> widths);
    bool matchesSearch(const QString& name) const;
    bool isNarrowed() const;
    void setSummary(const QString& text);
    QTreeView& view() const { return *view_; }
    virtual void showRows() = 0;

private:
    QLineEdit* search_;
    QCheckBox* narrow_;
    QTreeView* view_;
    TextLabel* summary_;
    QString searchText_;
};

} // namespace twintrail
