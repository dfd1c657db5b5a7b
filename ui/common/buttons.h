#pragma once

#include "ui/common/theme.h"

class QPushButton;
class QToolButton;

namespace twintrail {

QPushButton* newButton(const QString& objectName, const QString& text, const QIcon& icon = {});
/// Return does not press it unless it is made the default, so that nothing happens by accident.
QPushButton* newNonDefaultButton(const QString& objectName, const QString& text, const QIcon& icon = {});
/// Small, flat and muted, and named as its icon.
QToolButton* newIconButton(const QString& iconName, const QString& label);

/// Sets which of a pair can be pressed. If that disables the one with the focus, the other takes it.
void enablePair(QPushButton* first, bool firstEnabled, QPushButton* second, bool secondEnabled);

} // namespace twintrail
