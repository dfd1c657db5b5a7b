#pragma once

#include "engine/api/process_view.h"
#include "ui/common/screen_dialog.h"
#include "ui/forms/parameter_form.h"

class QPushButton;

namespace twintrail {

class Banner;
class BusyBar;
class CommandFeedback;
class CommandRunner;
class EditTabs;
class EngineLink;

/// Shows a process's parameters, and saves all changes to them or none.
class EditDialog final : public ScreenDialog {
    Q_OBJECT

public:
    EditDialog(EngineLink& link, const ProcessView& process, QWidget* parent);

    bool edits(const ProcessView& process) const {
        return process.isCapture == process_.isCapture && process.id == process_.id;
    }
    /// Asks first if there are unsaved changes.
    void reject() override;

private:
    QLayout* newButtons();
    void followStatus(const QList<ProcessView>& processes);
    void showChanged();
    Command alterCommand() const;
    void load(const std::function<void()>& loaded = {});
    void save();
    void takeSaved(const Answer& answer);
    void askToRestart();
    void restart();
    void remove();

    EngineLink& link_;
    ProcessView process_;
    CommandRunner* runner_;
    EditTabs* tabs_;
    CommandFeedback* feedback_;
    Banner* outcome_;
    BusyBar* busy_;
    QPushButton* restart_;
    QPushButton* delete_ = nullptr;
    QPushButton* save_ = nullptr;
    ParameterWords seen_; ///< What was stored when the tabs were filled.
    bool isLoaded_ = false;
};

} // namespace twintrail
