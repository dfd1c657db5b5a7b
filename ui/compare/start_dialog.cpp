#include "ui/compare/start_dialog.h"

#include "engine/control/compare/task_values.h"
#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/engine_link.h"
#include "ui/common/labels.h"
#include "ui/compare/compare_text.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStyle>

namespace twintrail {

CompareStartDialog::CompareStartDialog(const QString& objectName, const QString& title, EngineLink& link,
                                       QWidget* parent)
    : QDialog(parent), link_(link), runner_(link, nullptr), body_(new QVBoxLayout),
      caution_(new Banner("caution", CompareText::tr("Caution"), Tone::Warning)), feedback_(new CommandFeedback),
      start_(newNonDefaultButton("start", {})), cancel_(newNonDefaultButton("cancel", CompareText::tr("Cancel"))) {
    setObjectName(objectName);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(new BusyBar(runner_));
    buttons->addStretch();
    buttons->addWidget(start_);
    buttons->addWidget(cancel_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins() + lines(this, 1));
    layout->setSpacing(lines(this, 0.6));
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(lines(this, 32));
    layout->addLayout(body_);
    layout->addWidget(caution_);
    layout->addWidget(feedback_);
    layout->addLayout(buttons);

    connect(&link, &EngineLink::statusArrived, this, &CompareStartDialog::refresh);
    connect(&runner_, &CommandRunner::busyChanged, this, &CompareStartDialog::refresh);
    connect(this, &QDialog::finished, &runner_, &CommandRunner::cancel);
    connect(cancel_, &QPushButton::clicked, this, &QDialog::reject);
    connect(start_, &QPushButton::clicked, this, [this] {
        runner_.run(command(), [this](const Answer& answer) {
            if (answer.exitStatus == 0)
                accept();
            else
                feedback_->report(answer);
        });
    });
}

void CompareStartDialog::refresh() {
    start_->setEnabled(review() && !runner_.isBusy());
}

void CompareStartDialog::addChoice(QAbstractButton* button, const QString& objectName, const QString& explanation) {
    button->setObjectName(objectName);
    button->setAccessibleDescription(explanation);
    TextLabel* label = newParagraph(objectName + "Help", Tone::Muted, explanation);
    label->setContentsMargins(style()->pixelMetric(QStyle::PM_IndicatorWidth) +
                                  style()->pixelMetric(QStyle::PM_CheckBoxLabelSpacing),
                              0, 0, 0);
    auto* choice = new QVBoxLayout;
    choice->setSpacing(0);
    choice->addWidget(button);
    choice->addWidget(label);
    body_->addLayout(choice);
    connect(button, &QAbstractButton::toggled, this, &CompareStartDialog::refresh);
}

QString CompareStartDialog::masksOf(const CompareResults& tables) {
    std::vector<TableName> names;
    std::ranges::transform(tables, std::back_inserter(names), &CompareResult::table);
    return QString::fromStdString(exactMasks(names));
}

} // namespace twintrail
