#pragma once

#include "ui/common/command_runner.h"
#include "ui/common/screen_dialog.h"
#include "ui/compare/compare_task.h"

#include <QJsonArray>

#include <optional>

class QTabWidget;
class QTreeView;

namespace twintrail {

class BusyBar;
class CommandFeedback;
class CompareColumnChoice;
class JsonRowsModel;
class TableTree;

/// Adds or alters a task. Nothing is saved unless all of it is right.
class CompareTaskEditor final : public ScreenDialog {
    Q_OBJECT

public:
    /// Without stored values it adds a task, and suggests that name.
    CompareTaskEditor(EngineLink& link, const CompareTaskKey& task, const std::optional<FormValues>& stored,
                      QWidget* parent);

Q_SIGNALS:
    void saved(const QString& name, const twintrail::Answer& answer);

private:
    QWidget* createTablesPage();
    QWidget* createPreviewPage();
    QLayout* createButtons();
    void addFormPage(const QString& objectName, const QString& title, const ParameterList& parameters);
    void readTables();
    void tickTypedTables();
    void typeTickedTables();
    void showPage();
    void turnTo(const QWidget* form);
    bool check();
    bool mark(const QString& name, const QString& text);
    QString taskName() const;
    FormValues valuesToSave() const;
    Command command() const;
    void send(const Command& command, const QString& doing, std::function<void(const Answer&)> done);
    void preview();
    void save();

    const int capture_;
    const bool isNew_;
    const FormValues seen_; ///< What was stored when the editor opened.
    CommandRunner reader_;
    CommandRunner runner_;
    ParameterForm* name_;
    ParameterForm* masks_;
    QList<ParameterForm*> forms_; ///< All but the name's.
    QTabWidget* pages_;
    TableTree* tables_;
    CompareColumnChoice* columns_;
    JsonRowsModel* previewed_ = nullptr;
    QTreeView* preview_;
    CommandFeedback* feedback_;
    BusyBar* busy_;
    QPushButton* save_;
    QJsonArray listed_;
    bool isFollowing_ = false;
};

} // namespace twintrail
