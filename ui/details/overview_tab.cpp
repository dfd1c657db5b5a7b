#include "ui/common/format.h"
#include "ui/details/detail_parts.h"
#include "ui/details/details_tab.h"
#include "ui/details/process_watch.h"
#include "ui/details/tabs.h"
#include "ui/details/time_chart.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QProgressBar>

namespace twintrail {
namespace {

class OverviewTab final : public DetailsTab {
    Q_DECLARE_TR_FUNCTIONS(OverviewTab)

public:
    explicit OverviewTab(const ProcessWatch& watch) : DetailsTab("overview", watch, Pace::Live) {
        auto* groups = new QHBoxLayout;
        groups->setSpacing(lines(this, 2));
        groups->addLayout(positions(), 3);
        groups->addLayout(counters(), 2);
        groups->addLayout(timeSpent(), 2);
        body().addLayout(groups);

        span_->setObjectName("span");
        span_->setAccessibleName(tr("Period"));
        span_->addItem(tr("Last 5 minutes"), 300);
        span_->addItem(tr("Last hour"), 3600);
        span_->addItem(tr("Last 6 hours"), 21600);
        span_->addItem(tr("Last 24 hours"), 86400);
        connect(span_, &QComboBox::currentIndexChanged, this, &DetailsTab::refresh);
        auto* period = new QHBoxLayout;
        period->addWidget(DetailParts::heading({}, tr("Over time")), 1);
        period->addWidget(span_);
        body().addLayout(period);
        auto* charts = new QHBoxLayout;
        charts->addWidget(lag_);
        charts->addWidget(throughput_);
        body().addLayout(charts, 1);

        connect(&watch, &ProcessWatch::updated, this, &OverviewTab::showStatus);
        showStatus();
    }

private:
    using Spelling = std::function<QString(const QJsonValue& figure)>;

    Command question() const override {
        Command command = watch().now().command("timeline");
        command.parameters.emplaceBack("span", span_->currentData().toString());
        return command;
    }

    void present(const QJsonValue& answer) override {
        const QDateTime until = QDateTime::fromString(answer["Until"].toString(), Qt::ISODate);
        lag_->plot(answer["Rows"].toArray(), "LagSeconds", until, span_->currentData().toInt());
        throughput_->plot(answer["Rows"].toArray(), "RowsPerSecond", until, span_->currentData().toInt());
    }

    void showStatus() {
        for (const auto& show : shows_)
            show(watch().now().json);
    }

    QBoxLayout* newGroup(const QString& title) {
        auto* group = new QVBoxLayout;
        group->setSpacing(lines(this, 0.4));
        group->addWidget(DetailParts::heading({}, title));
        grid_ = new QGridLayout;
        grid_->setHorizontalSpacing(lines(this, 0.8));
        grid_->setVerticalSpacing(lines(this, 0.2));
        grid_->setColumnStretch(1, 1);
        group->addLayout(grid_);
        group->addStretch();
        return group;
    }

    /// A line of the latest group; its value is named as the status names the field.
    QLabel* addFigure(const QString& title, const QString& field, const Spelling& spell, int column = 1) {
        auto* value = new QLabel;
        value->setObjectName(field);
        value->setAccessibleDescription(title);
        value->setTextFormat(Qt::PlainText);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        const int row = grid_->rowCount();
        grid_->addWidget(new TextLabel({}, Tone::Muted, title), row, 0);
        grid_->addWidget(value, row, column);
        shows_.emplace_back([=](const QJsonObject& status) {
            const QString text = status[field].isNull() ? QString() : spell(status[field]);
            value->setText(text.isEmpty() ? Format::unknown() : text);
        });
        return value;
    }

    QBoxLayout* positions() {
        QBoxLayout* group = newGroup(tr("Positions"));
        const auto addPosition = [this](const QString& title, const QString& field) {
            addFigure(title, field, [](const QJsonValue& lsn) { return lsn.toString(); });
            addFigure({}, field + "Time", DetailParts::time)->setForegroundRole(QPalette::PlaceholderText);
        };
        addPosition(tr("Began at"), "StartLSN");
        addPosition(tr("Checkpoint"), "CheckpointLSN");
        addPosition(tr("Newest seen"), "LastDBLSN");
        const auto size = [](const QJsonValue& bytes) { return Format::bytes(bytes.toInteger()); };
        addFigure(tr("Lag"), "LagSeconds", [](const QJsonValue& lag) { return Format::duration(lag.toDouble()); });
        addFigure(tr("Trail on disk"), "TrailBytes", size);
        addFigure(tr("Source holds"), "SourceRetainedBytes", size);
        return group;
    }

    QBoxLayout* counters() {
        QBoxLayout* group = newGroup(tr("Counters"));
        const auto addCount = [this](const QString& title, const QString& field, const QString& period) {
            QLabel* value =
                addFigure(title, field, [](const QJsonValue& count) { return QLocale().toString(count.toInteger()); });
            value->setAlignment(Qt::AlignRight);
            value->setToolTip(period);
        };
        const QString thisRun = tr("Since this run began");
        addCount(tr("Inserts"), "CNTI", thisRun);
        addCount(tr("Updates"), "CNTU", thisRun);
        addCount(tr("Deletes"), "CNTD", thisRun);
        addCount(tr("Schema changes"), "CNTDDL", thisRun);
        addCount(tr("Loaded tables"), "CNTLOBJ", thisRun);
        addCount(tr("Loaded rows"), "CNTLOBJREC", thisRun);
        if (!watch().now().isCapture) {
            addCount(tr("Resolved collisions"), "ResolvedCollisions", tr("Over all runs"));
            addCount(tr("In quarantine"), "QuarantinedRows", tr("At present"));
            addCount(tr("Awaiting a re-read"), "RowsAwaitingReread", tr("At present"));
        }
        return group;
    }

    QBoxLayout* timeSpent() {
        QBoxLayout* group = newGroup(tr("Where the time goes"));
        const auto addShare = [this](const QString& title, const QString& field) {
            const auto spell = [](const QJsonValue& nanoseconds) {
                return Format::duration(nanoseconds.toDouble() / 1e9);
            };
            addFigure(title, field, spell)->setAlignment(Qt::AlignRight);
            auto* bar = new QProgressBar;
            bar->setAccessibleName(title);
            bar->setFixedHeight(lines(this, 1.1));
            grid_->addWidget(bar, grid_->rowCount(), 0, 1, 2);
            shows_.emplace_back([bar, field](const QJsonObject& status) {
                const double all =
                    status["WAITING"].toDouble() + status["PROCESSING"].toDouble() + status["LOADING"].toDouble();
                bar->setValue(all > 0 ? qRound(100 * status[field].toDouble() / all) : 0);
            });
        };
        addShare(tr("Processing"), "PROCESSING");
        addShare(tr("Loading"), "LOADING");
        addShare(tr("Waiting"), "WAITING");
        return group;
    }

    QGridLayout* grid_ = nullptr;
    std::vector<std::function<void(const QJsonObject& status)>> shows_;
    QComboBox* span_ = new QComboBox;
    TimeChart* lag_ = new TimeChart("lagChart", tr("Lag"), Format::duration, Tone::Warning);
    TimeChart* throughput_ = new TimeChart("throughputChart", tr("Rows a second"), Format::count, Tone::Good);
};

} // namespace

DetailsTab* newOverviewTab(const ProcessWatch& watch) {
    return new OverviewTab(watch);
}

} // namespace twintrail
