#pragma once

#include "ui/forms/parameter_form.h"

#include <functional>

namespace twintrail {

class CommandFeedback;
class CommandRunner;

/// The `parameters` of an answer such as that of `show`.
ParameterWords parametersShownIn(const Answer& answer);

/// Keeps a form from replacing, unasked, what the terminal or another window has stored since the form was filled.
struct OverwriteCheck {
    /// Reads the settings again, and calls `save` unless that would replace one that has changed. Then it asks first,
    /// over `form`, which must own the runner and the feedback.
    void run(QWidget* form, CommandRunner* runner, CommandFeedback* feedback, const std::function<void()>& save) const;

    Command read;
    std::function<ParameterWords(const Answer&)> settingsIn;
    ParameterWords seen;    ///< What was stored when the form was filled.
    ParameterWords changes; ///< What `save` sends.
};

} // namespace twintrail
