#include "ui/setup/fix_panel.h"

#include "ui/common/banner.h"
#include "ui/common/buttons.h"
#include "ui/common/sql_view.h"
#include "ui/forms/parameter_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace twintrail {

FixPanel::FixPanel()
    : advice_(new Banner("advice", tr("Finding and fix"), Tone::Muted)),
      sql_(new SqlView("fixSql", tr("SQL of the fix"))),
      run_(newNonDefaultButton("runFix", tr("&Run this SQL"), icon("run"))), user_(new QLineEdit),
      password_(new QLineEdit) {
    connect(run_, &QPushButton::clicked, this, &FixPanel::runRequested);
    sql_->setMaximumHeight(lines(this, 6));
    administrator_ = newAdministratorRow();
    auto* actions = new QHBoxLayout;
    actions->addWidget(administrator_, 1);
    actions->addWidget(run_, 0, Qt::AlignRight);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(advice_);
    layout->addWidget(sql_);
    layout->addLayout(actions);
}

QWidget* FixPanel::newAdministratorRow() {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (QLineEdit* field : {user_, password_}) {
        const Parameter& parameter = parameterNamed(field == user_ ? "adminuser" : "adminpassword");
        field->setObjectName(QString::fromStdString(parameter.name));
        field->setAccessibleName(labelOf(parameter));
        field->setToolTip(helpOf(parameter));
        connect(field, &QLineEdit::returnPressed, this, &FixPanel::runRequested);
        auto* label = new QLabel(labelOf(parameter));
        label->setBuddy(field);
        layout->addWidget(label);
        layout->addWidget(field, field == user_ ? 3 : 2);
    }
    user_->setPlaceholderText(tr("Optional; never stored"));
    password_->setEchoMode(QLineEdit::Password);
    return row;
}

void FixPanel::setAbilities(bool runsFixes, bool hasUsers, bool isSource) {
    isSource_ = isSource;
    runsFixes_ = runsFixes;
    hasUsers_ = hasUsers;
}

void FixPanel::showChecks(const QList<QJsonObject>& checks) {
    ids_.clear();
    QStringList statements;
    bool needsRestart = false;
    for (const QJsonObject& check : checks) {
        if (check["FixId"].toString().isEmpty())
            continue;
        ids_.append(check["FixId"].toString());
        statements.append(check["FixSQL"].toString().trimmed());
        needsRestart |= check["NeedsRestart"].toBool();
    }
    statements.removeDuplicates();

    QStringList advice;
    if (checks.size() > 1) {
        advice << tr("%n of the selected checks can be mended by SQL.", nullptr, static_cast<int>(ids_.size()));
    } else if (checks.size() == 1 && checks.first()["AwaitsPrepare"].toBool()) {
        advice << tr("Finish installs Twintrail's own objects with this SQL, so you need do nothing.");
        if (hasUsers_ && runsFixes_ && isSource_)
            advice << tr("Those that record schema changes can need an administrator's rights. If this user is none, "
                         "run it now as one.");
    } else if (checks.size() == 1) {
        advice << checks.first()["Text"].toString() << checks.first()["Fix"].toString();
    }
    if (needsRestart)
        advice << tr("This takes effect only after a restart of the database server, which Twintrail never does.");
    advice.removeAll(QString());
    advice_->setText(advice.join('\n'));
    sql_->setText(statements.join('\n'));
    sql_->setHidden(ids_.isEmpty());
    run_->setVisible(!ids_.isEmpty() && runsFixes_);
    administrator_->setVisible(!ids_.isEmpty() && runsFixes_ && hasUsers_);
}

FormValues FixPanel::mendValues() const {
    FormValues values{{"fixes", ids_.join(',')}};
    if (hasUsers_)
        values.insert({{"adminuser", user_->text()}, {"adminpassword", password_->text()}});
    return values;
}

} // namespace twintrail
