#pragma once

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

namespace twintrail::test {

/// While it lives, this program and its children find the scripts in stand_in/ in place of systemctl and loginctl, so
/// that no test touches the user's own services. They run the real twintrail-cli.
class StandInSystemd {
public:
    StandInSystemd() {
        qputenv("PATH", TWINTRAIL_SOURCE "/tests/cli/stand_in:" + path_);
        qputenv("STAND_IN", state_.path().toUtf8());
        qputenv("XDG_CONFIG_HOME", state_.path().toUtf8());
    }
    ~StandInSystemd() {
        QFile::remove(state_.filePath("no-manager"));
        QProcess::execute(TWINTRAIL_SOURCE "/tests/cli/stand_in/systemctl", {"stop"});
        qputenv("PATH", path_);
        qputenv("XDG_CONFIG_HOME", configuration_);
    }
    StandInSystemd(const StandInSystemd&) = delete;
    StandInSystemd& operator=(const StandInSystemd&) = delete;

    /// `no-manager`, `no-lingering`, `crash`, or `stall`, which holds a restart up.
    void suffer(const QString& fault) const { QFile(state_.filePath(fault)).open(QIODevice::WriteOnly); }
    void recoverFrom(const QString& fault) const { QFile::remove(state_.filePath(fault)); }
    bool hasStalled() const { return QFile::exists(state_.filePath("stalled")); }
    bool isEnabled() const { return QFile::exists(state_.filePath("enabled")); }
    QStringList units() const { return QDir(state_.filePath("systemd/user")).entryList(QDir::Files); }
    /// As a reboot does.
    bool restart() const {
        return QProcess::execute(TWINTRAIL_SOURCE "/tests/cli/stand_in/systemctl", {"restart", units().value(0)}) == 0;
    }

private:
    QTemporaryDir state_;
    QByteArray path_ = qgetenv("PATH");
    QByteArray configuration_ = qgetenv("XDG_CONFIG_HOME");
};

} // namespace twintrail::test
