#include "ui/forms/parameter_field.h"

#include "engine/connectors/registry.h"
#include "engine/control/parameters/catalogue.h"
#include "ui/common/banner.h"
#include "ui/common/labels.h"
#include "ui/forms/parameter_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QFileDialog>
#include <QLineEdit>
#include <QScrollArea>
#include <QTimer>

namespace twintrail {

ParameterField::ParameterField(const Parameter& parameter)
    : parameter_(parameter), help_(newParagraph(name() + "Help", Tone::Muted)) {
    QWidget* editor = nullptr;
    if (parameter.type == ParameterType::Flag)
        editor = newFlag();
    else
        editor = parameter.type == ParameterType::Choice ? newChoice() : newLine();
    editor->setObjectName(name());
    editor->setAccessibleName(labelOf(parameter));
    scaleFont(help_, 0.9);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(lines(this, 0.1));
    const bool isShort = choice_ || parameter.type == ParameterType::Integer || parameter.type == ParameterType::Size ||
                         parameter.type == ParameterType::Seconds;
    if (isShort)
        editor->setMinimumWidth(lines(this, 12));
    layout->addWidget(editor, 0, isShort ? Qt::AlignLeft : Qt::Alignment());
    layout->addWidget(help_);
    setFocusProxy(editor);
    setHelp(helpOf(parameter));
    setStored({});
    connect(this, &ParameterField::changed, this, [this] { setError({}); });
}

QWidget* ParameterField::newFlag() {
    flag_ = new QCheckBox;
    connect(flag_, &QCheckBox::toggled, this, &ParameterField::changed);
    return flag_;
}

QWidget* ParameterField::newChoice() {
    choice_ = new QComboBox;
    if (parameter_.defaultValue.empty() && !parameter_.required)
        choice_->addItem(tr("(not set)"), QString());
    for (const std::string& value : parameter_.choices) {
        const std::string& shown = parameter_.name == "dbtype" ? connectorFor(value).title : value;
        choice_->addItem(QString::fromStdString(shown), QString::fromStdString(value));
    }
    connect(choice_, &QComboBox::currentIndexChanged, this, &ParameterField::changed);
    return choice_;
}

QWidget* ParameterField::newLine() {
    line_ = new QLineEdit;
    // A line edit would cut a long list of masks short without a word.
    line_->setMaxLength(std::numeric_limits<int>::max());
    line_->setPlaceholderText(QString::fromStdString(parameter_.defaultValue));
    if (parameter_.type == ParameterType::Secret) {
        line_->setEchoMode(QLineEdit::Password);
        forget_ = line_->addAction(icon("close", Tone::Muted), QLineEdit::TrailingPosition);
        forget_->setText(tr("Remove what is stored"));
        connect(forget_, &QAction::triggered, this, [this] {
            showStoredSecret(false);
            Q_EMIT changed();
        });
    } else if (parameter_.type == ParameterType::Text && !parameter_.choices.empty()) {
        QStringList suggestions;
        for (const std::string& value : parameter_.choices)
            suggestions.append(QString::fromStdString(value));
        line_->setCompleter(new QCompleter(suggestions, line_));
    }
    browse_ = line_->addAction(icon("browse", Tone::Muted), QLineEdit::TrailingPosition);
    browse_->setText(tr("Choose a file…"));
    browse_->setVisible(parameter_.type == ParameterType::Path);
    connect(browse_, &QAction::triggered, this, &ParameterField::chooseFile);
    connect(line_, &QLineEdit::textChanged, this, &ParameterField::changed);
    return line_;
}

void ParameterField::chooseFile() {
    auto* dialog = new QFileDialog(this, labelOf(parameter_), line_->text());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::AnyFile);
    connect(dialog, &QFileDialog::fileSelected, line_, &QLineEdit::setText);
    dialog->open();
}

QString ParameterField::name() const {
    return QString::fromStdString(parameter_.name);
}

QString ParameterField::value() const {
    if (flag_)
        return flag_->isChecked() ? "1" : "0";
    QString text = choice_ ? choice_->currentData().toString() : line_->text();
    if (parameter_.type != ParameterType::Secret)
        text = text.trimmed();
    return text.isEmpty() ? QStringLiteral("") : text;
}

void ParameterField::enter(const QString& value) {
    const QString orDefault = value.isEmpty() ? QString::fromStdString(parameter_.defaultValue) : value;
    if (flag_) {
        flag_->setChecked(orDefault == "1");
    } else if (choice_) {
        choice_->setCurrentIndex(std::max(choice_->findData(orDefault), 0));
    } else {
        line_->setText(value);
        line_->setCursorPosition(0);
    }
}

void ParameterField::setStored(const QString& value) {
    hasStoredSecret_ = forget_ && !value.isEmpty();
    if (forget_)
        showStoredSecret(hasStoredSecret_);
    enter(forget_ ? QString() : value);
    stored_ = this->value();
}

void ParameterField::showStoredSecret(bool kept) {
    forgetsSecret_ = hasStoredSecret_ && !kept;
    forget_->setVisible(kept);
    line_->setPlaceholderText(QString(kept ? 8 : 0, QChar(0x25cf)));
}

bool ParameterField::isChanged() const {
    return forgetsSecret_ || value() != stored_;
}

bool ParameterField::isAtDefault() const {
    return !hasStoredSecret_ && (value().isEmpty() || value().toStdString() == parameter_.defaultValue);
}

void ParameterField::setError(const QString& text) {
    if (!error_ && text.isEmpty())
        return;
    if (!error_) {
        error_ = new Banner(name() + "Error", tr("What is wrong with %1").arg(labelOf(parameter_)), Tone::Bad);
        static_cast<QBoxLayout*>(layout())->insertWidget(1, error_);
    }
    error_->setText(text);
    editor()->setAccessibleDescription(text.isEmpty() ? help_->text() : text);
}

void ParameterField::setHelp(const QString& text) {
    help_->showText(text);
    editor()->setAccessibleDescription(text);
}

void ParameterField::setReadOnly(bool readOnly) {
    if (!line_)
        return editor()->setDisabled(readOnly);
    line_->setReadOnly(readOnly);
    line_->setFrame(!readOnly);
}

void ParameterField::offerFileChoice(bool offered) {
    if (browse_)
        browse_->setVisible(offered);
}

void scrollTo(QWidget* widget) {
    // A banner finds its height only after a pass of the layouts.
    QTimer::singleShot(50, widget, [widget] {
        for (QWidget* above = widget->parentWidget(); above; above = above->parentWidget()) {
            auto* area = qobject_cast<QScrollArea*>(above);
            if (area && area->widget()) {
                const QPoint centre = widget->mapTo(area->widget(), widget->rect().center());
                area->ensureVisible(0, centre.y(), 0, widget->height() / 2 + lines(widget, 0.5));
            }
        }
    });
}

} // namespace twintrail
