#pragma once

#include "engine/control/command.h"

#include <QWidget>

class QPushButton;

namespace twintrail {

class TextLabel;

/// `previous`, `next` and which rows are shown, for a command with `offset` and `limit`. Hidden while all fit.
class RowPager final : public QWidget {
    Q_OBJECT

public:
    explicit RowPager(const QString& objectName);

    Command paged(Command command) const;
    void showPage(const QJsonValue& answer);
    void rewind() { offsets_ = {0}; }

Q_SIGNALS:
    void turned();

private:
    /// Of the pages up to this one, which large rows can make shorter than was asked.
    QList<qint64> offsets_{0};
    qint64 nextOffset_ = 0;
    TextLabel* range_;
    QPushButton* previous_;
    QPushButton* next_;
};

} // namespace twintrail
