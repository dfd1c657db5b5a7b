#include "tests/ui_compare/compared_shop.h"
#include "ui/compare/report_model.h"
#include "ui/compare/task_masks.h"

#include <QTabBar>

namespace twintrail::test {

class EditorTest : public QObject {
    Q_OBJECT

    static FormValues storedValues(const Dba& dba, const QString& task) {
        return CompareStatus(dba.done("compare status capture=1 taskname=" + task)).parameters;
    }

private Q_SLOTS:
    void aTaskIsAddedPreviewedEditedAndRemoved() {
        const DbaAtWindow dba;
        MainWindow& window = dba.window();
        dba.start(shopWithOrders(500));
        dba.target->run("UPDATE orders SET note = 'local'");
        QWidget& screen = compareScreen(dba);
        click(screen, "addTask");
        QWidget& editor = dialog(window, "taskEditor");
        type(editor, "taskname", "nightly");
        toggleCell(editor, "taskTables/tree", "products", 0);
        QVERIFY(shows(editor, "tables", "public.customers, public.orders"));
        shoot(editor, "compare-task-tables");

        choose(editor, "pages", "columnsPage");
        clickCell(editor, "columnTables/tree", "customers", 0);
        toggleCell(editor, "columns", "id", 2);
        toggleCell(editor, "columns", "email", 2);
        QCOMPARE(textAt(editor, "keys"), "public.customers(email)");
        clickCell(editor, "columnTables/tree", "orders", 0);
        toggleCell(editor, "columns", "note", 3);
        QCOMPARE(textAt(editor, "excludecols"), "public.orders.note");
        shoot(editor, "compare-task-columns");

        choose(editor, "pages", "rowsPage");
        type(editor, "deep", "50");
        type(editor, "at", "25:99");
        choose(editor, "pages", "tablesPage");
        click(editor, "save");
        QVERIFY(shows(editor, "atError", "not a time of day"));
        QVERIFY(dba.done("compare list")["Tasks"].toArray().isEmpty());
        const QWidget& mark = *find(editor, "atError");
        QVERIFY(soon([&] { return mark.height() >= mark.sizeHint().height(); }));
        shoot(editor, "compare-task-schedule");
        type(editor, "at", QTime::currentTime().addSecs(12 * 3600).toString("HH:mm"));
        choose(editor, "pages", "advancedPage");
        type(editor, "chunk", "250");
        choose(editor, "pages", "previewPage");
        QVERIFY(shows(editor, "preview", "public.customers|public.customers|email|"));
        QVERIFY(shows(editor, "preview", "customer, total, status|"));
        shoot(editor, "compare-task-preview");
        click(editor, "save");

        QVERIFY(shows(screen, "tally", "Next run"));
        QCOMPARE(storedValues(dba, "nightly")["chunk"], "250");
        runInMode(screen, "full");
        QVERIFY(shows(screen, "outcome", "Equal (sample)"));
        QVERIFY(shows(screen, "report", "public.orders|Equal (sample)"));
        QVERIFY(!textAt(screen, "report").contains("products"));

        click(screen, "editTask");
        choose(window, "taskEditor/pages", "columnsPage");
        clickCell(window, "taskEditor/columnTables/tree", "orders", 0);
        QCOMPARE(cellOf(window, "taskEditor/columns", "note", 3).data(Qt::CheckStateRole).toInt(), Qt::Checked);
        toggleCell(window, "taskEditor/columns", "note", 3);
        choose(window, "taskEditor/pages", "rowsPage");
        type(window, "taskEditor/deep", "");
        dba.done("compare alter capture=1 taskname=nightly deep=20");
        click(window, "taskEditor/save");
        QVERIFY(shows(window, "taskEditor/question", "deep=20"));
        click(window, "taskEditor/question/confirm");
        QVERIFY(soon([&] { return storedValues(dba, "nightly")["deep"] == "100"; }));
        QVERIFY(shows(screen, "outcome", "outdated"));
        QVERIFY(!storedValues(dba, "nightly").contains("excludecols"));
        QCOMPARE(storedValues(dba, "nightly")["keys"], "public.customers(email)");
        runInMode(screen, "full");
        QVERIFY(shows(screen, "outcome", "500 rows differ"));

        click(screen, "removeTask");
        click(screen, "question/confirm");
        QVERIFY(shows(screen, "compareAll", "all tables"));
        QVERIFY(dba.done("compare list")["Tasks"].toArray().isEmpty());
    }

    void eachTaskHasItsTabAndItsTicks() {
        const DbaAtWindow dba;
        dba.start(shopWithOrders(20) + "; CREATE TABLE \"Order Lines, 100%\" (id int PRIMARY KEY)");
        dba.target->run("INSERT INTO \"Order Lines, 100%\" VALUES (1)");
        dba.done("compare add capture=1 taskname=all tables=%.%");
        QWidget& screen = compareScreen(dba);
        toggleCell(screen, "report", "public.orders", CompareReportModel::Result);
        click(screen, "addTask");
        QWidget& editor = dialog(dba.window(), "taskEditor");
        type(editor, "taskname", "all");
        type(editor, "tables", "public.prod%");
        click(editor, "save");
        QVERIFY(shows(editor, "refusal", "all"));
        type(editor, "taskname", "catalogue");
        click(editor, "save");
        QVERIFY(shows(screen, "tickAll", "1 of 1"));
        QCOMPARE(qobject_cast<QTabBar*>(find(screen, "tasks"))->count(), 2);

        choose(screen, "tasks", "all");
        QVERIFY(shows(screen, "tickAll", "3 of 4"));
        runInMode(screen, "full");
        QVERIFY(shows(screen, "outcome", "1 row differs"));
        QVERIFY(shows(screen, "report", "public.orders|Not run yet"));
        click(screen, "showRows");
        QVERIFY(shows(dba.window(), "rowsDialog/rows", "Extra|1"));
    }

    void ticksKeepTheEntriesThatTheyDoNotSpeakOf() {
        const TaskSettings task = taskSettingsFrom(
            {{"keys", "orders(a), log%(\"When\", b)"}, {"excludecols", "updated_at, public.orders.note"}});
        const TableName orders{"public", "orders"};
        const TableMask mask{{"public"}, {"orders"}};
        QCOMPARE(keysWith(task, orders, mask, {"No."}), "public.orders(\"No.\"), %.log%(\"When\", b)");
        QCOMPARE(excludedColumnsWith(task, orders, mask, "note", false), "%.%.updated_at");
        QVERIFY(isLeftOutByWideMask(task, orders, "updated_at"));
        QVERIFY(!isLeftOutByWideMask(task, orders, "note"));
    }
};

} // namespace twintrail::test

TWINTRAIL_TEST(twintrail::test::EditorTest)
#include "editor_test.moc"
