#include "app/desktop/desktop.h"
#include "engine/api/engine_host.h"
#include "engine/demo/demo.h"
#include "tests/cli/stand_in_systemd.h"
#include "tests/support/test.h"
#include "tests/ui_support/window_driver.h"
#include "ui/setup/setup_session.h"

namespace twintrail::test {
namespace {

/// The application on the demo's two files, with the real twintrail-cli as its service.
struct UnattendedRig {
    Demo demo;
    StandInSystemd systemd;
    bool ended = false;
    Desktop desktop{[this] { ended = true; }, TWINTRAIL_CLI};

    MainWindow& open() {
        MainWindow& window = desktop.openWorkspace(demo.workspace());
        if (!shows(window, "footer", "runs in this window"))
            throw std::runtime_error("The window has no engine.");
        return window;
    }

    /// Through the wizard, up to its options.
    QWidget& describeShop(const MainWindow& window) const {
        click(window, "setUp");
        QWidget& wizard = dialog(window, "setup");
        const auto describe = [&](const QString& file) {
            choose(wizard, "connection/dbtype", "sqlite");
            type(wizard, "connection/dbname", file);
        };
        describe(demo.sourceFile());
        for (const char* page : {"sourceChecksPage", "tablesPage", "targetPage"})
            goOnTo(wizard, page);
        describe(demo.targetFile());
        for (const char* page : {"targetChecksPage", "optionsPage"})
            goOnTo(wizard, page);
        return wizard;
    }

    static void goOnTo(const QWidget& wizard, const QString& page) {
        click(wizard, "next");
        dialog(wizard, page);
    }

    /// Presses Finish, and has the source's file away while the capture is to start, which is after the hand-over.
    void failToStart(const QWidget& wizard) const {
        const QString away = demo.sourceFile() + ".away";
        const QObject untilItFails;
        QObject::connect(wizard.findChild<SetupSession*>(), &SetupSession::activityChanged, &untilItFails,
                         [&](const QString& activity) {
                             if (activity == "Start the capture")
                                 QFile::rename(demo.sourceFile(), away);
                         });
        click(wizard, "next");
        if (!shows(wizard, "wayOn", "press Retry") || !QFile::rename(away, demo.sourceFile()))
            throw std::runtime_error("The start of the capture did not fail.");
    }

    QList<ProcessView> processes() const {
        return ProcessView::listOf(attachToEngine(demo.workspace())->send({"status"}, {}));
    }

    bool endsEqual() const {
        ShopFile(demo.sourceFile().toStdString()).run("UPDATE products SET stock = stock + 1");
        const auto engine = attachToEngine(demo.workspace());
        const Command wait{"wait", {{"process", "apply"}, {"id", "1"}, {"timeout", "120"}}};
        return engine && engine->send(wait, {}).exitStatus == 0 &&
               std::ranges::all_of(demo.compare(), &TableCheck::isEqual);
    }
};

} // namespace

class UnattendedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theWizardHandsOverToAServiceThatOutlastsTheWindow() {
        UnattendedRig rig;
        rig.systemd.suffer("no-lingering");
        MainWindow& window = rig.open();
        QWidget& wizard = rig.describeShop(window);
        shoot(wizard, "unattended-options");
        UnattendedRig::goOnTo(wizard, "reviewPage");
        QVERIFY(shows(wizard, "targetSummary", "systemd service"));
        click(wizard, "next");
        QVERIFY(shows(wizard, "news", "loginctl enable-linger"));
        shoot(wizard, "unattended-finish");
        click(wizard, "next");
        QVERIFY(shows(window, "footer", "Attached") && shows(window, "summary", "2 running"));
        QVERIFY(window.close());
        QVERIFY(soon([&] { return rig.ended; }));

        QVERIFY(rig.systemd.isEnabled() && rig.systemd.restart());
        QVERIFY(soon([&] { return attachToEngine(rig.demo.workspace()) != nullptr; }));
        QVERIFY(rig.endsEqual());
    }

    void ifTheServiceFailsReplicationRunsInTheWindow() {
        UnattendedRig rig;
        rig.systemd.suffer("crash");
        MainWindow& window = rig.open();
        QWidget& wizard = rig.describeShop(window);
        UnattendedRig::goOnTo(wizard, "reviewPage");
        click(wizard, "next");
        QVERIFY(shows(wizard, "news", "does not start after a reboot"));
        shoot(wizard, "unattended-failed");
        QVERIFY(shows(window, "footer", "runs in this window") && rig.endsEqual());
    }

    void undoingTheWizardRemovesItsServiceAndNeverRunsTheApply_data() {
        QTest::addColumn<bool>("serviceStarts");
        QTest::newRow("after the hand-over") << true;
        QTest::newRow("after a hand-over that failed") << false;
    }

    void undoingTheWizardRemovesItsServiceAndNeverRunsTheApply() {
        QFETCH(const bool, serviceStarts);
        UnattendedRig rig;
        if (!serviceStarts)
            rig.systemd.suffer("crash");
        MainWindow& window = rig.open();
        QWidget& wizard = rig.describeShop(window);
        UnattendedRig::goOnTo(wizard, "reviewPage");
        rig.failToStart(wizard);
        QCOMPARE(rig.systemd.isEnabled(), serviceStarts);

        // The engine that takes over from the service must not run the apply, whose load can empty tables.
        QList<ProcessView> afterTheService;
        const QObject whileUndoing;
        connect(wizard.findChild<SetupSession*>(), &SetupSession::activityChanged, &whileUndoing,
                [&](const QString& activity) {
                    if (activity.startsWith("Undoing: Create apply") && afterTheService.isEmpty())
                        afterTheService = rig.processes();
                });
        click(wizard, "back");
        dialog(wizard, "optionsPage");
        QCOMPARE(afterTheService.size(), 2);
        QVERIFY(!afterTheService.last().isCapture);
        QCOMPARE(afterTheService.last().state, ProcessView::State::Initialised);
        QVERIFY(!rig.systemd.isEnabled() && rig.systemd.units().isEmpty());
        QVERIFY(shows(window, "footer", "runs in this window"));
        QVERIFY(rig.processes().isEmpty());
    }

    void undoingTheWizardLeavesAServiceThatWasThereBefore() {
        UnattendedRig rig;
        rig.systemd.suffer("no-lingering");
        MainWindow& window = rig.open();
        QCOMPARE(QProcess::execute(TWINTRAIL_CLI, {"--workspace", rig.demo.workspace(), "service", "on"}), 0);
        QVERIFY(shows(window, "footer", "Attached"));
        QWidget& wizard = rig.describeShop(window);
        UnattendedRig::goOnTo(wizard, "reviewPage");
        rig.failToStart(wizard);
        click(wizard, "back");
        dialog(wizard, "optionsPage");
        QVERIFY(rig.systemd.isEnabled() && rig.processes().isEmpty());
    }

    void theSettingsMoveARunningEngineThereAndBack() {
        UnattendedRig rig;
        MainWindow& window = rig.open();
        rig.demo.start(*attachToEngine(rig.demo.workspace()), {});
        click(window, "settings");
        QWidget& settings = dialog(window, "settingsDialog");
        choose(settings, "pages", "service");
        QVERIFY(shows(settings, "serviceState", "Off"));
        click(settings, "service/switchOn");
        QVERIFY(shows(settings, "serviceState", "also after a logout"));
        QVERIFY(shows(settings, "withoutAutostart", "capture 1, apply 1"));
        shoot(settings, "unattended-settings");
        QVERIFY(shows(window, "footer", "Attached") && shows(window, "summary", "2 running"));

        click(settings, "service/switchOff");
        QVERIFY(shows(settings, "serviceState", "Off"));
        QVERIFY(shows(window, "footer", "runs in this window") && shows(window, "summary", "2 running"));
        QVERIFY(rig.systemd.units().isEmpty());
        rig.demo.stopWriter();
        QVERIFY(rig.endsEqual());
    }

    void aWindowInTheBackgroundEndsOnceTheServiceHasTakenOver() {
        UnattendedRig rig;
        MainWindow& window = rig.open();
        rig.demo.start(*attachToEngine(rig.demo.workspace()), {});
        rig.demo.stopWriter();
        QVERIFY(shows(window, "summary", "2 running") && !window.close());
        click(window, "closeQuestion/background");
        QCOMPARE(QProcess::execute(TWINTRAIL_CLI, {"--workspace", rig.demo.workspace(), "service", "on"}), 0);
        QVERIFY(soon([&] { return rig.ended; }));
        QVERIFY(rig.endsEqual());
    }
};

} // namespace twintrail::test

TWINTRAIL_TEST(twintrail::test::UnattendedTest)
#include "unattended_test.moc"
