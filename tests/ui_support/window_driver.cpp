#include "tests/ui_support/window_driver.h"

#include "tests/support/test.h"
#include "ui/common/banner.h"

#include <QAbstractItemView>
#include <QDir>

#include <thread>

namespace twintrail::test {
namespace {

constexpr int patienceMilliseconds = 120'000;

/// The nearest first.
QWidgetList allAt(const QWidget& window, const QString& path) {
    const QString name = path.section('/', 0, 0);
    QWidgetList found;
    QWidgetList waiting = window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    while (!waiting.isEmpty()) {
        QWidget* widget = waiting.takeFirst();
        if (widget->objectName() == name)
            found += path.contains('/') ? allAt(*widget, path.section('/', 1)) : QWidgetList{widget};
        waiting += widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    }
    return found;
}

QStringList rowsBelow(const QAbstractItemModel& model, const QModelIndex& parent) {
    QStringList rows;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(parent); ++column)
            cells.append(model.index(row, column, parent).data().toString());
        rows << cells.join('|') << rowsBelow(model, model.index(row, 0, parent));
    }
    return rows;
}

} // namespace

QWidget* find(const QWidget& window, const QString& path) {
    const QWidgetList found = allAt(window, path);
    const auto visible = std::ranges::find_if(found, &QWidget::isVisible);
    return visible == found.end() ? found.value(0) : *visible;
}

QString textAt(const QWidget& window, const QString& path) {
    const QWidget* widget = find(window, path);
    if (!widget || !widget->isVisible())
        return {};
    if (const auto* banner = qobject_cast<const Banner*>(widget))
        return banner->text();
    if (const auto* view = qobject_cast<const QAbstractItemView*>(widget); view && view->model())
        return rowsBelow(*view->model(), view->rootIndex()).join('\n');
    for (const char* name : {"text", "plainText", "currentText"}) {
        if (const QVariant text = widget->property(name); text.isValid())
            return text.toString();
    }
    return {};
}

QWidget& dialog(const QWidget& window, const QString& objectName) {
    QWidget* found = nullptr;
    if (!soon([&] { return (found = find(window, objectName)) && found->isVisible(); }))
        throw std::runtime_error("There is no dialog " + objectName.toStdString());
    return *found;
}

void shoot(QWidget& widget, const QString& name) {
    const QString folder = qEnvironmentVariable("TWINTRAIL_SHOTS");
    if (folder.isEmpty())
        return;
    // Each round lays out one more level of nested widgets.
    for (int round = 0; round < 20; ++round)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    if (!QDir().mkpath(folder) || !widget.grab().save(folder + '/' + name + ".png"))
        throw std::runtime_error("Cannot save a picture in " + folder.toStdString());
}

bool soon(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, patienceMilliseconds);
}

bool shows(const QWidget& window, const QString& path, const QString& text) {
    if (soon([&] { return textAt(window, path).contains(text); }))
        return true;
    qWarning() << path << "shows" << textAt(window, path);
    return false;
}

Answer ScriptedEngine::send(const Command& command, std::stop_token stop) {
    if (std::this_thread::get_id() == windowThread_)
        qFatal("A command ran on the window's thread.");
    std::unique_lock lock(mutex_);
    received_[command.verb].append(command);
    Answer answer = answers_.value(command.verb);
    released_.wait(lock, stop, [&] { return held_ != command.verb; });
    return answer;
}

void ScriptedEngine::setStatus(const QJsonArray& processes) {
    setAnswer("status", {.json = processes});
}

void ScriptedEngine::setAnswer(const QString& verb, const Answer& answer) {
    const std::scoped_lock lock(mutex_);
    answers_[verb] = answer;
}

void ScriptedEngine::hold(const QString& verb) {
    const std::scoped_lock lock(mutex_);
    held_ = verb;
    released_.notify_all();
}

int ScriptedEngine::received(const QString& verb) const {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(received_.value(verb).size());
}

Command ScriptedEngine::last(const QString& verb) const {
    const std::scoped_lock lock(mutex_);
    return received_.contains(verb) ? received_[verb].last() : Command();
}

} // namespace twintrail::test
