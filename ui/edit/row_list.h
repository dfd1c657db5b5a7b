#pragma once

#include <QWidget>

class QLineEdit;
class QPushButton;
class QToolButton;
class QVBoxLayout;

namespace twintrail {

/// Rows of fields, named `row1` and so on, above the button `add`.
class RowList final : public QWidget {
    Q_OBJECT

public:
    explicit RowList(const QString& addText);

    /// `fields` are the row's, in the order in which Tab visits them.
    void append(QWidget* row, const QWidgetList& fields);
    void remove(QWidget* row);
    void clear();
    /// To the right of `add`.
    void addButton(QWidget* button);

    template <typename Row>
    QList<Row*> rows() const {
        QList<Row*> rows;
        for (QWidget* row : rows_)
            rows << static_cast<Row*>(row);
        return rows;
    }

Q_SIGNALS:
    void addWanted();

private:
    QVBoxLayout* layout_;
    QPushButton* add_;
    QWidgetList rows_;
};

/// It takes as long a text as a parameter does.
QLineEdit* newTextField(const QString& objectName, const QString& accessibleName, const QString& placeholder = {});
/// Named `trash`.
QToolButton* newTrashButton(const QString& label);

} // namespace twintrail
