#pragma once

#include "ui/common/theme.h"
#include "ui/setup/setup_session.h"

class QVBoxLayout;

namespace twintrail {

class TextLabel;

/// One page of the wizard, under its heading and a sentence or two on what it is for.
class SetupPage : public QWidget {
    Q_OBJECT

public:
    using Proceed = std::function<void()>;

    /// Otherwise it is passed over.
    virtual bool isNeeded() const { return true; }
    virtual void enter() {}
    /// Whether Next can be pressed.
    virtual bool isComplete() const { return true; }
    /// Puts its part into the draft and proceeds, at once or after a command; or shows why it does not.
    virtual void leave(const Proceed& proceed) { proceed(); }

Q_SIGNALS:
    void completeChanged();

protected:
    SetupPage(const QString& objectName, SetupSession& session, const QString& heading, const QString& purpose);

    SetupSession& session() const { return session_; }
    SetupDraft& draft() const { return session_.draft(); }
    QVBoxLayout* column() const { return column_; }
    /// Fills the rest of the page with a column that scrolls if it must.
    QVBoxLayout* addScrollingColumn();

private:
    SetupSession& session_;
    QVBoxLayout* column_;
};

TextLabel* newSubheading(const QString& text);

} // namespace twintrail
