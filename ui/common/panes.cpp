#include "ui/common/panes.h"

#include "ui/common/theme.h"

#include <QScrollArea>
#include <QSplitter>

namespace twintrail {

QWidget* newSplitter(const QString& objectName, Qt::Orientation orientation, const QList<Pane>& panes) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(objectName);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const Pane& pane : panes) {
        splitter->addWidget(pane.widget);
        sizes << lines(splitter, pane.lines);
    }
    splitter->setSizes(sizes);
    return splitter;
}

QWidget* newScrollingPage(const QString& objectName, QWidget* content) {
    auto* area = new QScrollArea;
    area->setObjectName(objectName);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(content);
    content->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

} // namespace twintrail
