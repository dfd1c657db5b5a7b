#include "ui/details/row_pager.h"

#include "ui/common/buttons.h"
#include "ui/common/labels.h"

#include <QBoxLayout>
#include <QJsonArray>
#include <QPushButton>

namespace twintrail {

RowPager::RowPager(const QString& objectName)
    : range_(new TextLabel("range", Tone::Muted)), previous_(newNonDefaultButton("previous", tr("Previous"))),
      next_(newNonDefaultButton("next", tr("Next"))) {
    setObjectName(objectName);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(range_, 1);
    layout->addWidget(previous_);
    layout->addWidget(next_);
    connect(previous_, &QPushButton::clicked, this, [this] {
        if (offsets_.size() > 1)
            offsets_.removeLast();
        Q_EMIT turned();
    });
    connect(next_, &QPushButton::clicked, this, [this] {
        if (nextOffset_ > offsets_.last())
            offsets_.append(nextOffset_);
        Q_EMIT turned();
    });
    hide();
}

Command RowPager::paged(Command command) const {
    command.parameters.emplaceBack("offset", QString::number(offsets_.last()));
    command.parameters.emplaceBack("limit", "500");
    return command;
}

void RowPager::showPage(const QJsonValue& answer) {
    const qint64 total = answer["TotalRows"].toInteger();
    nextOffset_ = offsets_.last() + answer["Rows"].toArray().size();
    range_->setText(tr("%L1 to %L2 of %L3").arg(offsets_.last() + 1).arg(nextOffset_).arg(total));
    enablePair(previous_, offsets_.size() > 1, next_, nextOffset_ < total);
    setVisible(offsets_.size() > 1 || nextOffset_ < total);
}

} // namespace twintrail
