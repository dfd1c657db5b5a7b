#include "tests/ui_edit/editing.h"

#include <QLineEdit>
#include <QPointer>
#include <QToolButton>

namespace twintrail::test {

class EditProcessTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBadAdvancedParameterSavesNothingAndARunningProcessRestartsLaterOrNow() {
        const DbaAtWindow dba;
        dba.start(editedShop);
        QWidget& edit = editAtTab(dba, "apply1", "general");
        QVERIFY(soon([&] { return !find(edit, "delete")->isEnabled(); }));
        type(edit, "debuglevel", "3");
        choose(edit, "tabs", "advanced");
        type(edit, "advanced/row1/name", "insertmod");
        type(edit, "advanced/row1/value", "sourcecorect");
        choose(edit, "tabs", "general");
        click(edit, "save");
        QVERIFY(shows(edit, "advanced/row1/mistake", "Did you mean insertmode"));
        type(edit, "advanced/row1/name", "InsertMode");
        click(edit, "save");
        QVERIFY(shows(edit, "advanced/row1/mistake", "insertmode=sourcecorect is not valid"));
        shoot(edit, "edit-advanced");

        // Only the engine can tell that this one is bad.
        type(edit, "advanced/row1/value", "sourcecorrect");
        click(edit, "advanced/add");
        type(edit, "advanced/row2/name", "start");
        type(edit, "advanced/row2/value", "yesterday");
        click(edit, "save");
        QVERIFY(shows(edit, "advanced/row2/mistake", "start=yesterday is not valid"));
        QVERIFY(shows(edit, "refusal", "Nothing was saved"));
        QCOMPARE(storedSetting(dba, "apply", "debuglevel"), "0");
        QCOMPARE(storedSetting(dba, "apply", "insertmode"), "none");

        type(edit, "advanced/row2/value", "");
        choose(edit, "tabs", "dataFilter");
        type(edit, "filter/row1/table", "public.orders");
        choose(edit, "filter/row1/delete", "on");
        saveEdits(edit);
        shoot(dialog(edit, "restartQuestion"), "edit-restart");
        click(edit, "restartQuestion/restartLater");
        QCOMPARE(storedSetting(dba, "apply", "debuglevel"), "3");
        QCOMPARE(storedSetting(dba, "apply", "insertmode"), "sourcecorrect");
        dba.source->run("DELETE FROM orders WHERE id = 1");
        QCOMPARE(dba.applied("SELECT id FROM orders"), "2");

        type(edit, "gate/row1/table", "public.products");
        type(edit, "gate/row1/condition", "\"title\" <> 'Hidden'");
        saveEdits(edit);
        click(edit, "restartQuestion/restartNow");
        QVERIFY(shows(edit, "outcome", "restarted with the new settings"));
        dba.source->run("DELETE FROM orders; INSERT INTO products VALUES (2, 'Hidden'), (3, 'Desk')");
        QCOMPARE(dba.applied("SELECT id FROM orders"), "2");
        QCOMPARE(dba.applied("SELECT title FROM products"), "Desk Lamp");
        QVERIFY(listsLine(edit, "transforms/tree", "[FILTER]||Skips every DELETE|1"));
        shoot(edit, "edit-filter");
    }

    void whatWasStoredMeanwhileIsOverwrittenOnlyAfterAsking() {
        const DbaAtWindow dba("sqlite", "sqlite");
        dba.source->run("CREATE TABLE orders (id int PRIMARY KEY); CREATE TABLE products (id int PRIMARY KEY)");
        dba.configure({}, {});
        const auto alterElsewhere = [&](const QStringList& words) { dba.done("alter process=apply id=1", words); };
        const QString theirs = "1,rule=(%.orders:%.sales)";
        QWidget& edit = editAtTab(dba, "apply1", "rules");
        type(edit, "map/row1/rule", "%.products:%.goods");
        alterElsewhere({"map=" + theirs, "restartattempts=9"});
        click(edit, "save");
        QVERIFY(shows(edit, "question", "map=" + theirs));
        QVERIFY(!textAt(edit, "question").contains("restartattempts"));
        shoot(dialog(edit, "question"), "edit-overwrite");
        click(edit, "question/cancel");
        QCOMPARE(storedSetting(dba, "apply", "map"), theirs);

        type(edit, "map/row1/number", "2");
        saveEdits(edit);
        QCOMPARE(storedSetting(dba, "apply", "map"), theirs + " 2,rule=(%.products:%.goods)");
        QCOMPARE(storedSetting(dba, "apply", "restartattempts"), "9");

        // Also a removal, a plain value, and what changes while the question is open.
        click(edit, "map/row1/trash");
        choose(edit, "tabs", "general");
        type(edit, "debuglevel", "3");
        alterElsewhere({"map=1,rule=(%.orders:%.bookings)"});
        click(edit, "save");
        QVERIFY(shows(edit, "question", "bookings"));
        alterElsewhere({"debuglevel=1"});
        click(edit, "question/confirm");
        QVERIFY(shows(edit, "question", "debuglevel=1"));
        click(edit, "question/confirm");
        QVERIFY(shows(edit, "outcome", "Saved"));
        QCOMPARE(storedSetting(dba, "apply", "map"), "2,rule=(%.products:%.goods)");
        QCOMPARE(storedSetting(dba, "apply", "debuglevel"), "3");
    }

    void theTrashRestoresADefaultAndClosingAsks() {
        const DbaAtWindow dba;
        dba.source->run(editedShop);
        dba.configure({}, {"restartattempts=9", "restartdelay=20"});
        dba.done("notification add type=desktop name=oncall");
        const QPointer edit = &editAtTab(dba, "capture1", "general");
        QVERIFY(qobject_cast<QLineEdit*>(find(*edit, "general/name"))->isReadOnly());
        type(*edit, "notification", "oncal");
        click(*edit, "save");
        QVERIFY(shows(*edit, "notificationError", "There is no channel named oncal"));
        type(*edit, "notification", "");
        QVERIFY(soon([&] { return find(*edit, "channels") != nullptr; }));
        QTest::mouseClick(find(*edit, "notification")->findChildren<QToolButton*>().last(), Qt::LeftButton);
        QTest::keyClick(&dialog(*edit, "channels"), Qt::Key_Down);
        QTest::keyClick(find(*edit, "channels"), Qt::Key_Return);
        QCOMPARE(textAt(*edit, "notification"), "oncall");
        shoot(*edit, "edit-general");

        choose(*edit, "tabs", "advanced");
        QCOMPARE(textAt(*edit, "advanced/row1/name"), "restartattempts");
        type(*edit, "advanced/row2/value", "");
        click(*edit, "advanced/row1/trash");
        click(*edit, "question/confirm");
        click(*edit, "showJson");
        QVERIFY(shows(dba.window(), "commandJson/json", "restartattempts"));
        shoot(dialog(dba.window(), "commandJson"), "edit-json");
        dialog(dba.window(), "commandJson").close();
        click(*edit, "closeEdit");
        click(*edit, "question/cancel");
        saveEdits(*edit);
        QCOMPARE(storedSetting(dba, "capture", "restartattempts"), "5");
        QCOMPARE(storedSetting(dba, "capture", "restartdelay"), "20");
        QCOMPARE(storedSetting(dba, "capture", "notification"), "oncall");

        choose(*edit, "tabs", "parameters");
        type(*edit, "loadthreads", "0");
        click(*edit, "save");
        QVERIFY(shows(*edit, "loadthreadsError", "1 to 64"));
        shoot(*edit, "edit-parameters");
        QTest::keyClick(edit, Qt::Key_Escape);
        click(*edit, "question/confirm");
        QVERIFY(soon([&] { return !edit || !edit->isVisible(); }));
        QCOMPARE(storedSetting(dba, "capture", "loadthreads"), "4");
    }

    void thePasswordIsKeptAndValidateListsWhatIsAmiss() {
        const DbaAtWindow dba;
        dba.start(editedShop);
        dba.done("stop");
        dba.target->run("DROP TABLE products; CREATE ROLE keeper SUPERUSER LOGIN PASSWORD 'secret'");
        dba.done("alter process=apply id=1 user=keeper password=secret");
        QWidget& edit = editAtTab(dba, "apply1", "database");
        choose(edit, "environment", "test");
        click(edit, "testConnection");
        QVERIFY(shows(edit, "testPassed", "Connected"));
        shoot(edit, "edit-database");
        saveEdits(edit);
        QCOMPARE(storedSetting(dba, "apply", "environment"), "test");
        click(edit, "validate");
        QWidget& validation = dialog(dba.window(), "validation");
        QVERIFY(listsLine(validation, "checks", "Failed|The target has no table public.products."));
        QVERIFY(shows(validation, "fix", "reload capture=1"));
        shoot(validation, "edit-validate");
        dba.target->run("CREATE TABLE products (id int PRIMARY KEY, title text)");
        click(validation, "again");
        QVERIFY(shows(validation, "valid", "is valid"));
    }

    void deletingOffersForceAndThenTheSqlThatIsLeft() {
        const DbaAtWindow dba;
        dba.start(editedShop);
        dba.done("stop");
        click(editAtTab(dba, "capture1", "general"), "delete");
        click(dba.window(), "removal/confirm");
        QVERIFY(shows(dba.window(), "removal/refusal", "Remove its applies first"));
        QVERIFY(!find(dba.window(), "removal/force")->isVisible());
        click(dba.window(), "removal/close");
        click(dba.window(), "closeEdit");

        const QPointer edit = &editAtTab(dba, "apply1", "general");
        click(*edit, "delete");
        click(dba.window(), "removal/confirm");
        QVERIFY(soon([&] { return !edit || !edit->isVisible(); }));
        QCOMPARE(dba.done("status").toArray().size(), 1);

        dba.done("alter process=capture id=1 dbname=no_such_database");
        click(editAtTab(dba, "capture1", "general"), "delete");
        click(dba.window(), "removal/confirm");
        QVERIFY(shows(dba.window(), "removal/refusal", "Delete anyway"));
        shoot(dialog(dba.window(), "removal"), "edit-delete");
        click(dba.window(), "removal/force");
        QVERIFY(shows(dba.window(), "removal/sql", "pg_drop_replication_slot"));
        shoot(dialog(dba.window(), "removal"), "edit-deleted");
        QVERIFY(dba.done("status").toArray().isEmpty());
        const QString slots = "SELECT count(*) FROM pg_replication_slots WHERE database = current_database()";
        QCOMPARE(dba.inSource(slots), "1");
        dba.source->run(textAt(dba.window(), "removal/sql"));
        QCOMPARE(dba.inSource(slots), "0");
    }
};

TWINTRAIL_TEST(EditProcessTest)

} // namespace twintrail::test

#include "edit_process_test.moc"
