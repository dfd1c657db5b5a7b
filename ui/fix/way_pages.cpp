#include "ui/fix/way_pages.h"

#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_runner.h"
#include "ui/common/labels.h"
#include "ui/common/sql_view.h"
#include "ui/details/detail_parts.h"
#include "ui/fix/fix_text.h"
#include "ui/previews/transforms_view.h"

#include <QBoxLayout>
#include <QPushButton>

namespace twintrail {
namespace {

void showLossOfWay(Badge& badge, const QJsonObject& way) {
    const FixText::Loss loss = FixText::loss(way);
    badge.setText(loss.word);
    badge.setTone(loss.tone);
}

} // namespace

WayList::WayList() {
    setObjectName("ways");
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void WayList::setWays(const QJsonArray& ways) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, lines(this, 0.3), 0);
    layout->setSpacing(lines(this, 0.25));
    if (!ways.isEmpty())
        layout->addWidget(DetailParts::heading({}, tr("Ways out, least loss first"), 1.1));
    for (const QJsonValue entry : ways) {
        const QJsonObject way = entry.toObject();
        const FixText::Way text = FixText::way(way);
        QPushButton* button = newNonDefaultButton(text.objectName, text.title);
        button->setAccessibleDescription(FixText::loss(way).word + ". " + text.consequence);
        connect(button, &QPushButton::clicked, this, [this, way] { Q_EMIT chosen(way); });
        if (entry == ways.first())
            setFocusProxy(button);
        auto* badge = new Badge(text.objectName + "Loss");
        showLossOfWay(*badge, way);
        auto* row = new QHBoxLayout;
        row->addWidget(button);
        row->addStretch();
        row->addWidget(badge);
        layout->addSpacing(lines(this, 0.55));
        layout->addLayout(row);
        layout->addWidget(newParagraph(text.objectName + "Consequence", Tone::Muted, text.consequence));
    }
    layout->addStretch();
    // The button that is being clicked may be among the old ones.
    if (QWidget* old = takeWidget())
        old->deleteLater();
    setWidget(page);
}

WayReview::WayReview(EngineLink& link)
    : runner_(new CommandRunner(link, this)), title_(DetailParts::heading("wayTitle", {}, 1.1)),
      loss_(new Badge("wayLoss")), consequence_(newParagraph("consequence")), scriptTitle_(DetailParts::heading({})),
      script_(new SqlView), transforms_(new TransformsView), confirm_(newNonDefaultButton("confirm", {}, icon("fix"))),
      back_(newNonDefaultButton("back", tr("Back"))) {
    setObjectName("review");
    auto* busy = new BusyBar(*runner_);
    busy->setText(tr("Trying the rule…"));
    auto* head = new QHBoxLayout;
    head->addWidget(title_, 1);
    head->addWidget(loss_);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(back_);
    buttons->addStretch();
    buttons->addWidget(confirm_);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(lines(this, 0.5));
    layout->addLayout(head);
    for (QWidget* part : QWidgetList{consequence_, scriptTitle_, script_})
        layout->addWidget(part);
    layout->addWidget(transforms_, 1000);
    layout->addWidget(busy);
    layout->addLayout(buttons);
    layout->addStretch(1);

    connect(confirm_, &QPushButton::clicked, this, &WayReview::confirmed);
    connect(back_, &QPushButton::clicked, this, [this] {
        runner_->cancel();
        Q_EMIT dismissed();
    });
}

void WayReview::setWay(const QJsonObject& way, const QString& sourceTable) {
    const FixText::Way text = FixText::way(way);
    const QString title = QString(text.title).remove(u'…').trimmed();
    title_->setText(title);
    confirm_->setText(title);
    showLossOfWay(*loss_, way);
    consequence_->setText(text.consequence);

    const QString sql = way["SQL"].toString();
    const QString rules = way["Rules"].toVariant().toStringList().join("\nmap=");
    if (!rules.isEmpty()) {
        scriptTitle_->setText(tr("The apply gets this rule"));
        script_->setText("map=" + rules);
        previewRules(way, sourceTable);
    } else {
        scriptTitle_->setText(sql.isEmpty() ? tr("This is done in the database") : tr("This SQL is run"));
        script_->setText(sql.isEmpty() ? way["Steps"].toVariant().toStringList().join('\n') : sql);
    }
    for (QWidget* part : QWidgetList{scriptTitle_, script_})
        part->setHidden(script_->text().isEmpty());
    script_->setMinimumHeight(lines(this, rules.isEmpty() ? 9 : 4));
    transforms_->setHidden(rules.isEmpty());
    back_->setFocus();
}

void WayReview::previewRules(const QJsonObject& way, const QString& sourceTable) {
    transforms_->setTransforms({});
    Command alter = Command::fromJson(way["Commands"][0].toObject());
    alter.parameters.emplaceBack("preview", "1");
    runner_->run(alter, [this, sourceTable](Answer answer) {
        QJsonObject json = answer.json.toObject();
        QJsonArray own;
        for (const QJsonValue table : json["Transforms"].toArray()) {
            if (table["Name"] == sourceTable)
                own.append(table);
        }
        json["Transforms"] = own;
        answer.json = json;
        transforms_->setPreview(answer);
    });
}

} // namespace twintrail
