#pragma once

#include "ui/common/screen_dialog.h"

namespace twintrail {

class EngineLink;

/// Raises the dialog of this kind that `fits`, or else shows the one that `create` makes. Only those of `parent`'s
/// main window count: another window has another workspace, whose processes have the same numbers.
template <typename Dialog, typename Fits, typename Create>
Dialog& showSingle(QWidget* parent, Fits fits, Create create) {
    for (Dialog* open : outermostWindow(parent)->findChildren<Dialog*>()) {
        if (open->isVisible() && fits(*open)) {
            open->raise();
            open->activateWindow();
            return *open;
        }
    }
    Dialog* dialog = create();
    dialog->show();
    return *dialog;
}

/// For a kind of which a window has one at most.
template <typename Dialog>
void showSingle(EngineLink& link, QWidget* parent) {
    showSingle<Dialog>(
        parent, [](const Dialog&) { return true; }, [&] { return new Dialog(link, parent); });
}

} // namespace twintrail
