#include "ui/cards/card_text.h"
#include "ui/common/banner.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/command_runner.h"
#include "ui/common/labels.h"
#include "ui/common/question.h"
#include "ui/common/views.h"
#include "ui/details/action_dialog.h"
#include "ui/details/actions.h"
#include "ui/details/detail_parts.h"
#include "ui/details/process_watch.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPushButton>
#include <QTreeView>

namespace twintrail {
namespace {

class CutoverDialog final : public ActionDialog {
    Q_DECLARE_TR_FUNCTIONS(CutoverDialog)
    using Parts = DetailParts;

public:
    CutoverDialog(EngineLink& link, const ProcessView& apply, QWidget* parent, QPushButton* action)
        : ActionDialog("cutoverDialog", tr("Cut over: %1").arg(CardText::title(apply)), link, apply, parent, {54, 32},
                       action) {
        force_->setObjectName("force");
        force_->hide();
        obstacles_->addCopyButton();
        form().addWidget(newParagraph(
            "explanation", Tone::Plain,
            tr("Makes the target ready for the applications' writes: waits until it has all changes, then moves its "
               "sequences past the source's. Stop the applications first.")));
        for (QWidget* part : QWidgetList{verdict_, obstacles_, force_})
            form().addWidget(part);
        auto* lists = new QHBoxLayout;
        lists->addLayout(titledList("sequences", tr("Sequences"), sequences_, {14, 6}), 3);
        lists->addLayout(titledList("missing", tr("What the target lacks"), missing_, {7}), 2);
        body().addLayout(lists, 1);
        addButton(again_);

        connect(again_, &QPushButton::clicked, this, &CutoverDialog::preview);
        connect(force_, &QCheckBox::toggled, this, &CutoverDialog::enableAction);
        connect(&runner(), &CommandRunner::busyChanged, again_, &QWidget::setDisabled);
        connect(action, &QPushButton::clicked, this, [this] {
            askBefore(this, windowTitle(),
                      tr("The target's sequences are moved forward. No row is changed, and replication keeps running, "
                         "but the apply no longer starts by itself."),
                      tr("Cut over"), [this] { cutOver(); });
        });
        preview();
    }

private:
    QLayout* titledList(const QString& name, const QString& title, JsonRowsModel* model,
                        std::initializer_list<double> widths) {
        QTreeView* view = newListView(name, title);
        view->setModel(model);
        setColumnWidths(view, widths);
        views_.append(view);
        auto* layout = new QVBoxLayout;
        layout->addWidget(Parts::heading({}, title));
        layout->addWidget(view, 1);
        return layout;
    }

    static QVariant newNumberOf(const QJsonObject& row, int role) {
        if (role != Qt::DisplayRole)
            return {};
        return row["To"].isNull() ? tr("stays") : row["To"].toString();
    }

    Command command() const override {
        Command command = watch().now().command("cutover");
        if (force_->isChecked())
            command.parameters.emplaceBack("force", "1");
        return command;
    }

    bool isReady() const override { return hasPreview_ && (obstacles_->text().isEmpty() || force_->isChecked()); }

    void preview() {
        hasPreview_ = false;
        force_->setChecked(false);
        verdict_->setText({});
        Command asked = command();
        asked.parameters.emplaceBack("preview", "1");
        send(asked, tr("Waiting for the apply, and watching the source for writes…"), [this](const Answer& answer) {
            hasPreview_ = true;
            showFindings(answer.json);
            force_->setHidden(obstacles_->text().isEmpty());
            if (obstacles_->text().isEmpty())
                verdict_->setText(tr("Nothing is in the way. This is a preview; nothing has been changed."));
        });
    }

    void showFindings(const QJsonValue& findings) {
        QStringList obstacles;
        for (const QJsonValue obstacle : findings["Obstacles"].toArray())
            obstacles.append(obstacle["Cause"].toString() + ' ' + obstacle["Fix"].toString());
        obstacles_->setText(obstacles.join('\n'));
        sequences_->setRows(findings["Sequences"].toArray());
        missing_->setRows(findings["Missing"].toArray());
        for (QTreeView* view : std::as_const(views_))
            setEmptyText(view, tr("None was found."));
    }

    void cutOver() {
        verdict_->setText({});
        act(command(), tr("Cutting over…"), [this](const Answer& answer) {
            showFindings(answer.json);
            obstacles_->setText({});
            feedback().report(answer);
            again_->hide();
            finish(
                tr("The cutover is done, and replication keeps running. Next, create what the target lacks and point "
                   "the applications at it. Once the source is no longer needed, delete the apply and the capture, "
                   "so that it keeps no log for them."));
        });
    }

    Banner* verdict_ = new Banner("verdict", tr("Preview"), Tone::Good);
    Banner* obstacles_ = new Banner("obstacles", tr("Obstacles"), Tone::Warning);
    QCheckBox* force_ = new QCheckBox(tr("Cut over &despite these obstacles"));
    QPushButton* again_ = newNonDefaultButton("previewAgain", CutoverDialog::tr("Preview again"));
    JsonRowsModel* sequences_ = new JsonRowsModel({Parts::textColumn(CutoverDialog::tr("Sequence"), "Sequence"),
                                                   Parts::textColumn(CutoverDialog::tr("From"), "From"),
                                                   {CutoverDialog::tr("To"), newNumberOf}},
                                                  this);
    JsonRowsModel* missing_ =
        new JsonRowsModel({Parts::textColumn(tr("Kind"), "Kind"), Parts::textColumn(tr("Name"), "Name")}, this);
    QList<QTreeView*> views_;
    bool hasPreview_ = false;
};

} // namespace

void openCutover(EngineLink& link, const ProcessView& apply, QWidget* parent) {
    (new CutoverDialog(link, apply, parent, newNonDefaultButton("cutover", CutoverDialog::tr("Cut over…"))))->show();
}

} // namespace twintrail
