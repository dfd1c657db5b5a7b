#pragma once

#include "ui/common/command_runner.h"
#include "ui/forms/parameter_form.h"

#include <QWidget>

class QPushButton;

namespace twintrail {

class Banner;
class CommandFeedback;
class IconLabel;
class TextLabel;

/// Switches the running engine's REST API, and hands out its token.
class RestPage final : public QWidget {
    Q_OBJECT

public:
    explicit RestPage(EngineLink& link);

private:
    void send(const Command& command);
    void switchOn();
    void copyToken();
    void showState(const QJsonObject& state);

    CommandRunner runner_;
    IconLabel* stateIcon_;
    TextLabel* state_;
    Banner* problem_;
    ParameterForm* form_;
    CommandFeedback* feedback_;
    Banner* result_;
    QPushButton* on_;
    QPushButton* off_;
    FormValues seen_; ///< What was stored when the form was filled.
};

} // namespace twintrail
