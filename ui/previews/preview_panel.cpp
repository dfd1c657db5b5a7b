#include "ui/previews/preview_panel.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_runner.h"
#include "ui/forms/parameter_text.h"
#include "ui/previews/objects_view.h"
#include "ui/previews/transforms_view.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTabWidget>

namespace twintrail {
namespace {

/// Long enough to join the keys of fast typing, and too short to notice.
constexpr std::chrono::milliseconds typingPause{40};

} // namespace

PreviewPanel::PreviewPanel(EngineLink& link, CommandSource source)
    : source_(std::move(source)), runner_(new CommandRunner(link, this)), tabs_(new QTabWidget),
      objects_(new ObjectsView), transforms_(new TransformsView),
      note_(new Banner("outdated", tr("State of the preview"), Tone::Busy)),
      refusal_(new Banner("previewProblem", tr("Refusal"), Tone::Bad)),
      warnings_(new Banner("previewWarnings", tr("Warnings"), Tone::Warning)) {
    setObjectName("preview");
    tabs_->setObjectName("previewTabs");
    tabs_->setAccessibleName(tr("Previews"));
    tabs_->addTab(objects_, tr("Preview: Objects"));
    tabs_->addTab(transforms_, tr("Preview: Transforms"));
    objects_->layout()->setContentsMargins(QMargins() + lines(this, 0.4));
    transforms_->layout()->setContentsMargins(QMargins() + lines(this, 0.4));
    refusal_->addCopyButton();
    warnings_->addCopyButton();
    auto* busy = new BusyBar(*runner_);
    busy->setText(tr("Working out the preview…"));
    QPushButton* refresh = newNonDefaultButton("refresh", tr("Refresh"), icon("reconnecting"));
    refresh->setToolTip(tr("Reads the source's tables and columns anew."));

    auto* bottom = new QHBoxLayout;
    bottom->addWidget(busy, 100);
    bottom->addStretch(1);
    bottom->addWidget(refresh);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(tabs_, 1);
    for (Banner* banner : {note_, refusal_, warnings_})
        layout->addWidget(banner);
    layout->addLayout(bottom);

    pause_.setSingleShot(true);
    pause_.setInterval(typingPause);
    connect(&pause_, &QTimer::timeout, this, &PreviewPanel::request);
    connect(transforms_, &TransformsView::columnsWanted, this, &PreviewPanel::follow);
    connect(runner_, &CommandRunner::cancelled, this,
            [this] { showOutdated(tr("The preview was cancelled. Refresh tries again."), {}); });
    connect(refresh, &QPushButton::clicked, this, [this] {
        runner_->cancel();
        isCacheFresh_ = false;
        follow();
    });
}

void PreviewPanel::follow() {
    isDue_ = true;
    pause_.start();
}

void PreviewPanel::showObjects() {
    tabs_->setCurrentWidget(objects_);
}

void PreviewPanel::showTransforms() {
    tabs_->setCurrentWidget(transforms_);
}

void PreviewPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    pause_.start();
}

// A command under way is not cancelled: typing would then keep a slow catalogue from ever being read.
void PreviewPanel::request() {
    if (!isDue_ || !isVisible() || runner_->isBusy())
        return;
    isDue_ = false;
    std::optional<Command> command = source_();
    if (!command)
        return showOutdated(tr("The preview goes on once the marked value is complete."), {});
    command->parameters.emplace_back("brief", "1");
    if (isCacheFresh_)
        command->parameters.emplace_back("cached", "1");
    if (const QStringList opened = transforms_->openedTables(); !opened.isEmpty())
        command->parameters.append({"columnsof", opened.join(',')});
    isCacheFresh_ = true;
    runner_->run(*command, [this](const Answer& answer) { isDue_ ? request() : take(answer); });
}

void PreviewPanel::take(const Answer& answer) {
    if (answer.exitStatus != 0)
        return showOutdated({}, refusalText(answer));
    note_->setText({});
    refusal_->setText({});
    warnings_->setText(answer.json["Warnings"].toVariant().toStringList().join('\n'));
    objects_->setEnabled(true);
    transforms_->setEnabled(true);
    objects_->setObjects(answer.json["Objects"].toArray());
    transforms_->setTransforms(answer.json["Transforms"].toArray());
    Q_EMIT idleRulesArrived(answer.json["Idle"].toArray());
}

void PreviewPanel::showOutdated(const QString& note, const QString& refusal) {
    note_->setText(note);
    refusal_->setText(refusal);
    warnings_->setText({});
    objects_->setEnabled(false);
    transforms_->setEnabled(false);
    Q_EMIT idleRulesArrived({});
}

} // namespace twintrail
