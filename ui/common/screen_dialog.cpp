#include "ui/common/screen_dialog.h"

#include "ui/common/theme.h"

#include <QHeaderView>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace twintrail {
namespace {

/// Empty for a header that is not remembered.
QString nameOfColumns(const QHeaderView& header) {
    if (header.orientation() != Qt::Horizontal || header.count() == 0)
        return {};
    return header.objectName().isEmpty() ? header.parent()->objectName() : header.objectName();
}

QVariantList columnWidths(const QHeaderView& header) {
    QVariantList widths;
    for (int column = 0; column < header.count(); ++column)
        widths.append(header.sectionSize(column));
    return widths;
}

// Not restoreState(), which would also bring back what the screen decides: hidden columns and resize modes.
void restoreColumnWidths(QHeaderView& header, const QVariantList& widths) {
    if (widths.size() != header.count())
        return;
    for (int column = 0; column < header.count() - (header.stretchLastSection() ? 1 : 0); ++column) {
        if (header.sectionResizeMode(column) == QHeaderView::Interactive && widths[column].toInt() > 0)
            header.resizeSection(column, widths[column].toInt());
    }
}

} // namespace

QWidget* outermostWindow(QWidget* widget) {
    while (widget && widget->parentWidget())
        widget = widget->parentWidget();
    return widget;
}

ScreenDialog::ScreenDialog(const QString& objectName, const QString& title, QWidget* parent, QSizeF sizeInLines)
    : QDialog(outermostWindow(parent)) {
    setObjectName(objectName);
    setWindowTitle(title);
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    setAttribute(Qt::WA_DeleteOnClose);
    const QSize wanted(lines(this, sizeInLines.width()), lines(this, sizeInLines.height()));
    const QSize windowFrame(lines(this, 1), lines(this, 2.5));
    const QScreen* display = parent ? parent->screen() : screen();
    resize(QSettings().value(key("size"), wanted).toSize().boundedTo(display->availableSize() - windowFrame));
}

QString ScreenDialog::key(const QString& name) const {
    return "screens/" + objectName() + '/' + name;
}

void ScreenDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    if (std::exchange(restored_, true))
        return;
    const QSettings settings;
    for (QSplitter* splitter : findChildren<QSplitter*>()) {
        if (!splitter->objectName().isEmpty())
            splitter->restoreState(settings.value(key("splitters/" + splitter->objectName())).toByteArray());
    }
    for (QHeaderView* header : findChildren<QHeaderView*>()) {
        if (const QString name = nameOfColumns(*header); !name.isEmpty())
            restoreColumnWidths(*header, settings.value(key("columns/" + name)).toList());
    }
}

void ScreenDialog::hideEvent(QHideEvent* event) {
    QSettings settings;
    if (!isMaximized())
        settings.setValue(key("size"), size());
    for (const QSplitter* splitter : findChildren<QSplitter*>()) {
        if (!splitter->objectName().isEmpty())
            settings.setValue(key("splitters/" + splitter->objectName()), splitter->saveState());
    }
    for (const QHeaderView* header : findChildren<QHeaderView*>()) {
        if (const QString name = nameOfColumns(*header); !name.isEmpty())
            settings.setValue(key("columns/" + name), columnWidths(*header));
    }
    QDialog::hideEvent(event);
}

} // namespace twintrail
