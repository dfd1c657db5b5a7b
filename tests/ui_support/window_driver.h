#pragma once

#include "ui/window/main_window.h"

#include <QJsonArray>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace twintrail::test {

/// The widget at a path of object names, such as `apply1/state`; null if there is none. Of several, a visible
/// one, and of those the nearest.
QWidget* find(const QWidget& window, const QString& path);
/// What a label, button, field, banner or question shows; empty if it is hidden or missing. An item view gives a line
/// for each row, with `|` between the cells.
QString textAt(const QWidget& window, const QString& path);
/// Waits until the button can be pressed. Throws if it never can.
void click(const QWidget& window, const QString& path);
/// Replaces a field's text, key by key. `\n` is the Return key.
void type(const QWidget& window, const QString& path, const QString& text);
/// Waits for it and picks: in a combo box, the item with this data or text; in tabs, the page with this object name or
/// title; in an item view, the cell with this text or Qt::UserRole. A check box takes `on` or `off`.
void choose(const QWidget& window, const QString& path, const QString& text);
/// Waits until it is shown. Throws if it never is.
QWidget& dialog(const QWidget& window, const QString& objectName);
/// Saves $TWINTRAIL_SHOTS/name.png, if that variable is set.
void shoot(QWidget& widget, const QString& name);
/// Runs the event loop until the condition holds.
bool soon(const std::function<bool()>& condition);
bool shows(const QWidget& window, const QString& path, const QString& text);

/// An engine whose answers the test dictates, for states that a real one is in only briefly.
class ScriptedEngine final : public CommandChannel {
public:
    Answer send(const Command& command, std::stop_token stop) override;

    void setStatus(const QJsonArray& processes);
    void setAnswer(const QString& verb, const Answer& answer);
    /// Commands with this verb take their answer, and then do not return until another verb is held.
    void hold(const QString& verb);
    int received(const QString& verb) const;
    Command last(const QString& verb) const;

private:
    std::thread::id windowThread_ = std::this_thread::get_id();
    std::condition_variable_any released_;
    mutable std::mutex mutex_;
    QMap<QString, Answer> answers_;
    QMap<QString, QList<Command>> received_;
    QString held_;
};

} // namespace twintrail::test
