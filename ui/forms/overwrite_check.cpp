#include "ui/forms/overwrite_check.h"

#include "engine/rules/rule_parser.h"
#include "ui/common/command_feedback.h"
#include "ui/common/command_runner.h"
#include "ui/common/question.h"
#include "ui/forms/parameter_text.h"

#include <QCoreApplication>
#include <QJsonArray>

namespace twintrail {
namespace {

class OverwriteText {
    Q_DECLARE_TR_FUNCTIONS(OverwriteText)

public:
    static QString title() { return tr("Changed meanwhile"); }
    static QString confirmation() { return tr("Overwrite"); }
    static QString removed(const QString& setting) { return tr("%1 (removed)").arg(setting); }
    static QString unread(const Answer& answer) { return tr("Nothing was saved.") + '\n' + refusalText(answer); }

    /// Short enough to leave the buttons on the display.
    static QString question(const QStringList& settings) {
        constexpr qsizetype mostLines = 10;
        constexpr qsizetype longestLine = 200;
        QStringList shown;
        for (const QString& setting : settings.mid(0, mostLines))
            shown << (setting.size() > longestLine ? setting.left(longestLine) + u'…' : setting).simplified();
        if (settings.size() > mostLines)
            shown << tr("And %L1 more.").arg(settings.size() - mostLines);
        return tr("Since this form was filled, these settings were stored from elsewhere, and saving would overwrite "
                  "them:\n\n%1\n\nCancel saves nothing, and keeps what you have entered.")
            .arg(shown.join('\n'));
    }
};

/// Each as `name=value`, by what is stored as one: a parameter, or one of its rules, such as `map=2`. What is being
/// removed is empty.
QMap<QString, QString> bySetting(const ParameterWords& words) {
    QMap<QString, QString> settings;
    for (const auto& [name, value] : words) {
        const Parameter* parameter = findParameter(name.toStdString());
        const std::string text = value.toStdString();
        const auto rule = parameter && parameter->type == ParameterType::Rule ? ruleIdOf(text) : std::nullopt;
        const bool isRemoval = value.isEmpty() || (rule && isRuleIdAlone(text));
        settings[rule ? name + '=' + QString::number(*rule) : name] = isRemoval ? QString() : name + '=' + value;
    }
    return settings;
}

QStringList overwrittenSettings(const OverwriteCheck& check, const ParameterWords& stored) {
    const QMap<QString, QString> before = bySetting(check.seen);
    const QMap<QString, QString> now = bySetting(stored);
    const QMap<QString, QString> wanted = bySetting(check.changes);
    QStringList overwritten;
    for (auto setting = wanted.begin(); setting != wanted.end(); ++setting) {
        const QString theirs = now.value(setting.key());
        if (theirs != before.value(setting.key()) && theirs != setting.value())
            overwritten << (theirs.isEmpty() ? OverwriteText::removed(setting.key()) : theirs);
    }
    return overwritten;
}

} // namespace

ParameterWords parametersShownIn(const Answer& answer) {
    ParameterWords words;
    for (const QJsonValue pair : answer.json["parameters"].toArray())
        words.append({pair[0].toString(), pair[1].toString()});
    return words;
}

void OverwriteCheck::run(QWidget* form, CommandRunner* runner, CommandFeedback* feedback,
                         const std::function<void()>& save) const {
    runner->run(read, [check = *this, form, runner, feedback, save](const Answer& answer) {
        if (answer.exitStatus != 0)
            return feedback->report({1, OverwriteText::unread(answer)});
        OverwriteCheck again = check;
        again.seen = check.settingsIn(answer);
        const QStringList overwritten = overwrittenSettings(check, again.seen);
        if (overwritten.isEmpty())
            return save();
        // More can change while the question is open.
        askBefore(form, OverwriteText::title(), OverwriteText::question(overwritten), OverwriteText::confirmation(),
                  [=] { again.run(form, runner, feedback, save); });
    });
}

} // namespace twintrail
