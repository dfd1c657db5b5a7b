#include "tests/support/test.h"
#include "tests/ui/scripted_window.h"
#include "ui/common/busy_bar.h"
#include "ui/common/command_runner.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/json_view.h"
#include "ui/common/screen_dialog.h"
#include "ui/common/value_display.h"
#include "ui/common/views.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDir>

namespace twintrail::test {
namespace {

QJsonArray rowsNamed(const QString& letters) {
    QJsonArray rows;
    for (const QChar letter : letters)
        rows.append(QJsonObject{{"Name", QString(letter)}});
    return rows;
}

} // namespace

class CommonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRunnerGivesOnlyTheLatestAnswerAndEndsWithItsSession() {
        Scripted ui({});
        QVERIFY(ui.refreshes());
        CommandRunner runner(ui.window.link(), nullptr);
        const BusyBar bar(runner);
        QStringList answers;
        const auto note = [&](const Answer& answer) { answers.append(answer.text); };
        ui.engine->setAnswer("slow", {0, "slow"});
        ui.engine->setAnswer("quick", {0, "quick"});
        ui.engine->hold("slow");
        runner.run({"slow"}, note);
        click(bar, "cancel");
        QVERIFY(!runner.isBusy() && !bar.isVisible());
        runner.run({"slow"}, note);
        runner.run({"quick"}, note);
        QVERIFY(soon([&] { return !runner.isBusy(); }) && ui.refreshes());
        QCOMPARE(answers, QStringList{"quick"});

        runner.run({"slow"}, note);
        ui.window.link().open();
        QVERIFY(soon([&] { return !runner.isBusy(); }));
        QVERIFY(answers.last().contains("lost its engine"));
    }

    void aCommandTellsAnAttachedEngineWhereRelativeFilesAre() {
        Scripted ui({});
        QVERIFY(ui.refreshes());
        CommandRunner runner(ui.window.link(), nullptr);
        runner.run({"rest", {{"tlscert", "cert.pem"}}}, {});
        QVERIFY(soon([&] { return !runner.isBusy(); }));
        QCOMPARE(ui.engine->last("rest").workingFolder, QDir::currentPath());
    }

    void eachWindowHasOneEditFormOfItsOwnForAProcess() {
        const Scripted real({process("capture", 1, "STOPPED")});
        const Scripted demo({process("capture", 1, "STOPPED")});
        for (const Scripted* ui : {&real, &demo, &real})
            click(ui->window, "capture1/edit");
        QCOMPARE(real.window.findChildren<QWidget*>("editProcess").size(), 1);
        QCOMPARE(demo.window.findChildren<QWidget*>("editProcess").size(), 1);
    }

    void aSelectionFollowsItsRowAndCanBeCopied() {
        JsonRowsModel model({JsonRowsModel::field("Name", "Name"), JsonRowsModel::field("Again", "Name")});
        const QAbstractItemModelTester tester(&model);
        model.setKeyFields({"Name"});
        const std::unique_ptr<QTreeView> view(newListView("list", "List"));
        view->setModel(&model);
        model.setRows(rowsNamed("abc"));
        view->setCurrentIndex(model.index(1, 0));
        for (const char* letters : {"xyabc", "cb", "b", "zzb"}) {
            model.setRows(rowsNamed(letters));
            QCOMPARE(model.rows(), rowsNamed(letters));
            QTest::keyClick(view.get(), Qt::Key_C, Qt::ControlModifier);
            QCOMPARE(QApplication::clipboard()->text(), "b\tb");
        }
    }

    void aScreenRemembersItsSizeAndColumns() {
        QWidget parent;
        const auto open = [&] {
            auto* screen = new ScreenDialog("sample", "Sample", &parent, {500, 500});
            QTreeView* view = newListView("list", "List");
            view->setModel(new JsonRowsModel({JsonRowsModel::field("A", "A"), JsonRowsModel::field("B", "B")}, view));
            (new QVBoxLayout(screen))->addWidget(view);
            screen->show();
            return view;
        };
        QTreeView* first = open();
        QVERIFY(first->window()->height() < 720);
        first->window()->resize(611, 333);
        first->setColumnWidth(0, 222);
        first->window()->close();
        const QTreeView* second = open();
        QCOMPARE(second->window()->size(), QSize(611, 333));
        QCOMPARE(second->columnWidth(0), 222);
    }

    void noTextPassesForNull() {
        QCOMPARE(displayOfValue("NULL", Qt::DisplayRole), displayOfValue(QJsonValue::Null, Qt::DisplayRole));
        QVERIFY(displayOfValue("NULL", Qt::FontRole) != displayOfValue(QJsonValue::Null, Qt::FontRole));
        QCOMPARE(displayOfValue("", Qt::DisplayRole), "(empty)");
        QCOMPARE(displayOfValue(QJsonValue::Undefined, Qt::DisplayRole), "(not sent)");
    }

    void aCommandIsShownWithoutItsSecrets() {
        QWidget parent;
        showCommandJson({"prepare", {{"PASSWORD", "s3cret"}, {"url", "postgresql://me:s3cret@db/shop"}, {"id", "7"}}},
                        &parent);
        const QString json = textAt(parent, "commandJson/json");
        QVERIFY(json.contains("\"7\"") && !json.contains("s3cret"));
    }
};

} // namespace twintrail::test

TWINTRAIL_TEST(twintrail::test::CommonTest)
#include "common_test.moc"
