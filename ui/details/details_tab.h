#pragma once

#include "engine/control/command.h"

#include <QTimer>
#include <QWidget>

class QAbstractItemModel;
class QBoxLayout;
class QTreeView;

namespace twintrail {

class CommandFeedback;
class CommandRunner;
class ProcessWatch;

/// A tab that shows the answer to one command, which it sends whenever it comes into view.
class DetailsTab : public QWidget {
    Q_OBJECT

public:
    enum class Pace {
        OnDemand, ///< The command reads a database or much of the trail: there is `refresh`, and a bar to cancel it.
        Live,     ///< It is cheap, and is repeated while the tab is in view.
    };

    void refresh();

protected:
    DetailsTab(const QString& objectName, const ProcessWatch& watch, Pace pace);

    virtual Command question() const = 0;
    /// Only an answer that is no refusal.
    virtual void present(const QJsonValue& answer) = 0;

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    const ProcessWatch& watch() const { return watch_; }
    /// The row above the body, left of `refresh`.
    QBoxLayout& tools() const { return *tools_; }
    QBoxLayout& body() const { return *body_; }
    /// A list of the model that the tab does not place.
    static QTreeView* newList(const QString& objectName, const QString& accessibleName, QAbstractItemModel* model,
                              std::initializer_list<double> widthsInLines, const QString& emptyText);

private:
    const ProcessWatch& watch_;
    CommandRunner* runner_;
    CommandFeedback* feedback_;
    QBoxLayout* body_;
    QBoxLayout* tools_;
    QTimer repeat_;
    Pace pace_;
};

} // namespace twintrail
