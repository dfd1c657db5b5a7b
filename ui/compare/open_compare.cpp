#include "ui/common/screens.h"
#include "ui/common/single_dialog.h"
#include "ui/compare/compare_dialog.h"

namespace twintrail {

void openCompare(EngineLink& link, int captureId, const QStringList& tables, QWidget* parent) {
    const auto fits = [&](const CompareDialog& open) { return open.capture() == captureId; };
    showSingle<CompareDialog>(parent, fits, [&] { return new CompareDialog(link, captureId, parent); }).offer(tables);
}

} // namespace twintrail
