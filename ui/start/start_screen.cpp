#include "ui/start/start_screen.h"

#include "ui/common/buttons.h"
#include "ui/common/labels.h"

#include <QBoxLayout>
#include <QPushButton>

namespace twintrail {
namespace {

TextLabel* paragraph(const QString& objectName, Tone tone, const QString& text) {
    TextLabel* label = newParagraph(objectName, tone, text);
    label->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    return label;
}

QLayout* wayToStart(QPushButton* button, const QString& note) {
    button->setMinimumSize(lines(button, 15), lines(button, 2.5));
    auto* column = new QVBoxLayout;
    column->setSpacing(lines(button, 0.6));
    column->addWidget(button, 0, Qt::AlignHCenter);
    column->addWidget(paragraph(button->objectName() + "Note", Tone::Muted, note), 1);
    return column;
}

} // namespace

StartScreen::StartScreen() {
    setObjectName("start");
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setAlignment(Qt::AlignHCenter);
    setFocusPolicy(Qt::NoFocus);

    auto* purpose = paragraph("purpose", Tone::Plain, tr("Keep a target database equal to a live source"));
    scaleFont(purpose, 1.7, QFont::Bold);
    auto* setUp = newButton("setUp", tr("Set &up a replication"), icon("add"));
    setUp->setDefault(true);
    scaleFont(setUp, 1, QFont::Bold);
    connect(setUp, &QPushButton::clicked, this, &StartScreen::setupRequested);
    auto* demo = newButton("tryDemo", tr("Try the &demo"), icon("run"));
    connect(demo, &QPushButton::clicked, this, &StartScreen::demoRequested);
    auto* ways = new QHBoxLayout;
    ways->setSpacing(lines(this, 2));
    ways->addStretch(1);
    ways->addLayout(wayToStart(setUp, tr("Choose a source, its tables and a target. You see every change to either "
                                         "database before it is made.")));
    ways->addLayout(wayToStart(demo, tr("Two SQLite files and a live writer. No server is needed.")));
    ways->addStretch(1);

    auto* content = new QWidget;
    content->setMaximumWidth(lines(this, 52));
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(QMargins() + lines(this, 1.4));
    layout->setSpacing(lines(this, 0.6));
    layout->addStretch(2);
    layout->addWidget(new IconLabel(5, icon("twintrail")), 0, Qt::AlignHCenter);
    layout->addWidget(purpose);
    layout->addWidget(
        paragraph("method", Tone::Muted,
                  tr("Twintrail loads the tables, follows every change, and checks that both sides match.")));
    layout->addSpacing(lines(this, 2));
    layout->addLayout(ways);
    layout->addStretch(3);
    setWidget(content);
}

} // namespace twintrail
