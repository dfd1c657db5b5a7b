#include "ui/window/header_bar.h"

#include "ui/common/buttons.h"
#include "ui/common/labels.h"

#include <QHBoxLayout>
#include <QJsonArray>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QShortcut>
#include <QToolButton>

#include <algorithm>

namespace twintrail {

HeaderBar::HeaderBar()
    : summary_(new TextLabel("summary")), runAll_(newButton("runAll", tr("&Run all"), icon("run"))),
      stopAll_(newButton("stopAll", tr("&Stop all"), icon("stop"))), search_(new QLineEdit), compact_(new QToolButton),
      incidents_(newButton("incidents", {})) {
    auto* name = new TextLabel("product", Tone::Plain, "Twintrail");
    scaleFont(name, 1.3, QFont::Bold);
    name->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    summary_->setAlignment(Qt::AlignCenter);
    auto* setUp = newButton("newReplication", tr("&New replication"), icon("add"));
    auto* settings = newButton("settings", tr("Se&ttings"), icon("settings"));
    connect(setUp, &QPushButton::clicked, this, &HeaderBar::setupRequested);
    connect(runAll_, &QPushButton::clicked, this, [this] { Q_EMIT requestedForAll("run"); });
    connect(stopAll_, &QPushButton::clicked, this, [this] { Q_EMIT requestedForAll("stop"); });
    connect(incidents_, &QPushButton::clicked, this, &HeaderBar::incidentsRequested);
    connect(settings, &QPushButton::clicked, this, &HeaderBar::settingsRequested);
    setUpSearch();
    setUpCompactSwitch();

    setFixedHeight(lines(this, 3.4));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(lines(this, 1.4), 0, lines(this, 1.4), 0);
    layout->setSpacing(lines(this, 0.4));
    layout->addWidget(new IconLabel(1.8, icon("twintrail")));
    layout->addWidget(name);
    layout->addSpacing(lines(this, 0.8));
    for (QWidget* part :
         std::initializer_list<QWidget*>{setUp, runAll_, stopAll_, summary_, search_, compact_, incidents_, settings})
        layout->addWidget(part, part == summary_ ? 1 : 0);
    setProcesses({});
    setOpenIncidents({});
}

void HeaderBar::setUpSearch() {
    search_->setObjectName("processSearch");
    search_->setPlaceholderText(tr("Search"));
    search_->setAccessibleName(tr("Search the processes by name, database or state"));
    search_->setToolTip(search_->accessibleName());
    search_->setClearButtonEnabled(true);
    search_->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    search_->setMinimumWidth(lines(this, 7));
    search_->setMaximumWidth(lines(this, 11));
    connect(search_, &QLineEdit::textChanged, this, &HeaderBar::searchChanged);
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this, [this] {
        search_->setFocus();
        search_->selectAll();
    });
    auto* escape = new QShortcut(QKeySequence::Cancel, search_);
    escape->setContext(Qt::WidgetShortcut);
    connect(escape, &QShortcut::activated, search_, &QLineEdit::clear);
}

void HeaderBar::setUpCompactSwitch() {
    compact_->setObjectName("compact");
    compact_->setCheckable(true);
    compact_->setIcon(icon("list"));
    compact_->setIconSize(QSize(1, 1) * lines(this, 1.1));
    compact_->setAccessibleName(tr("Compact list"));
    compact_->setShortcut(Qt::CTRL | Qt::Key_L);
    compact_->setToolTip(
        tr("Compact list in place of cards (%1)").arg(compact_->shortcut().toString(QKeySequence::NativeText)));
    connect(compact_, &QToolButton::clicked, this, &HeaderBar::compactChosen);
}

void HeaderBar::setCompact(bool compact) {
    compact_->setChecked(compact);
}

void HeaderBar::clearSearch() {
    search_->clear();
}

void HeaderBar::setOpenIncidents(const QJsonArray& incidents) {
    Tone gravest = incidents.isEmpty() ? Tone::Plain : Tone::Busy;
    for (const QJsonValueConstRef incident : incidents) {
        const QJsonValue severity = incident.toObject().value("Severity");
        gravest = std::max(gravest, severity == "Error"     ? Tone::Bad
                                    : severity == "Warning" ? Tone::Warning
                                                            : Tone::Busy);
    }
    incidents_->setText(incidents.isEmpty() ? tr("&Incidents") : tr("&Incidents (%L1)").arg(incidents.size()));
    incidents_->setIcon(icon(gravest >= Tone::Warning ? "warning" : "incidents", gravest));
}

void HeaderBar::setProcesses(const QList<ProcessView>& processes) {
    using State = ProcessView::State;
    const auto failed = std::ranges::count(processes, State::Failed, &ProcessView::state);
    const auto reconnecting = std::ranges::count(processes, State::Reconnecting, &ProcessView::state);
    const auto active = std::ranges::count_if(processes, &ProcessView::isActive);
    QStringList parts;
    const auto mention = [&](qint64 count, const QString& text) {
        if (count > 0)
            parts.append(text.arg(count));
    };
    mention(failed, tr("%1 failed"));
    mention(reconnecting, tr("%1 reconnecting"));
    mention(active - reconnecting, tr("%1 running"));
    mention(processes.size() - active - failed, tr("%1 stopped"));
    summary_->setText(parts.join(QStringLiteral(" · ")));
    summary_->setTone(failed > 0 ? Tone::Bad : (reconnecting > 0 ? Tone::Warning : Tone::Muted));

    for (QWidget* part : std::initializer_list<QWidget*>{runAll_, stopAll_, search_, compact_})
        part->setHidden(processes.isEmpty());
    enablePair(runAll_, active < processes.size(), stopAll_, std::ranges::any_of(processes, &ProcessView::isStoppable));
}

void HeaderBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.fillRect(0, height() - 1, width(), 1, translucent(colourOf(Tone::Muted, palette()), 0.35));
}

} // namespace twintrail
