#pragma once

#include <QWidget>

namespace twintrail {

struct Pane {
    QWidget* widget;
    double lines; ///< Its size until the user drags the handle; what is left over or lacking is shared in proportion.
};

/// No pane can be collapsed. A ScreenDialog remembers their sizes by the object name.
QWidget* newSplitter(const QString& objectName, Qt::Orientation orientation, const QList<Pane>& panes);

/// Scrolls `content` if it must, with no frame and no background of its own, as a page of tabs needs.
QWidget* newScrollingPage(const QString& objectName, QWidget* content);

} // namespace twintrail
