#pragma once

#include <QDialog>

namespace twintrail {

/// A screen over the main window: not modal, deleted on closing, and never larger than the display. It belongs to the
/// main window, not to `parent`, so it outlives the screen that opened it. It remembers its size, and by their object
/// names the splitters and the column widths of the views that it has when it is first shown.
class ScreenDialog : public QDialog {
    Q_OBJECT

public:
    ScreenDialog(const QString& objectName, const QString& title, QWidget* parent, QSizeF sizeInLines);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QString key(const QString& name) const;

    bool restored_ = false;
};

/// The main window that the widget belongs to, through any dialogs between them.
QWidget* outermostWindow(QWidget* widget);

} // namespace twintrail
