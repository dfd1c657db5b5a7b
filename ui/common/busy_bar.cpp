#include "ui/common/busy_bar.h"

#include "ui/common/buttons.h"
#include "ui/common/command_runner.h"
#include "ui/common/labels.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace twintrail {

BusyBar::BusyBar(CommandRunner& runner) : text_(new TextLabel("busyText", Tone::Muted, tr("Working…"))) {
    setObjectName("busy");
    auto* indicator = new QProgressBar;
    indicator->setAccessibleName(tr("Working…"));
    indicator->setRange(0, 0);
    indicator->setTextVisible(false);
    indicator->setFixedSize(lines(this, 5), lines(this, 0.6));
    auto* cancel = newNonDefaultButton("cancel", tr("Cancel"));
    connect(cancel, &QPushButton::clicked, &runner, &CommandRunner::cancel);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(indicator);
    layout->addWidget(text_);
    layout->addWidget(cancel);
    layout->addStretch();
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    if (!runner.isBusy())
        hide();
    connect(&runner, &CommandRunner::busyChanged, this, &QWidget::setVisible);
}

void BusyBar::setText(const QString& text) {
    text_->setText(text.simplified());
}

} // namespace twintrail
