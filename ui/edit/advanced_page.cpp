#include "ui/edit/advanced_page.h"

#include "engine/control/parameters/suggestion.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/labels.h"
#include "ui/common/question.h"
#include "ui/common/views.h"
#include "ui/edit/advanced_row.h"
#include "ui/edit/field_note.h"
#include "ui/edit/row_list.h"
#include "ui/forms/parameter_text.h"

#include <QBoxLayout>
#include <QSet>

#include <algorithm>

namespace twintrail {

AdvancedPage::AdvancedPage(Role role, QMap<QString, QString> elsewhere)
    : elsewhere_(std::move(elsewhere)), offered_(parametersIn(groupsOf(role))),
      list_(new RowList(tr("Add a parameter"))) {
    setObjectName("advancedRows");
    std::erase_if(offered_, [&](const Parameter* parameter) {
        return parameter->fixed || elsewhere_.contains(QString::fromStdString(parameter->name));
    });
    std::ranges::sort(offered_, {}, &Parameter::name);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(newParagraph("about", Tone::Muted,
                                   tr("The parameters that have no field on the other tabs. A row without a name "
                                      "or a value is ignored; the trash icon restores the default.")));
    layout->addWidget(list_);
    connect(list_, &RowList::addWanted, this, [this] { addRow()->setFocus(); });
}

QWidget* AdvancedPage::newReference() {
    QJsonArray rows;
    for (const Parameter* parameter : offered_)
        rows.append(QJsonObject{{"Name", QString::fromStdString(parameter->name)},
                                {"Default", QString::fromStdString(parameter->defaultValue)},
                                {"Help", helpOf(*parameter)}});
    QTreeView* view = newListView("reference", tr("Parameters that can be set here"));
    auto* model =
        new JsonRowsModel({JsonRowsModel::field(tr("Parameter"), "Name"),
                           JsonRowsModel::field(tr("Default"), "Default"), JsonRowsModel::field(tr("Meaning"), "Help")},
                          view);
    model->setRows(rows);
    view->setModel(model);
    setColumnWidths(view, {8.5, 6.5});
    connect(view, &QTreeView::activated, this,
            [this, model](const QModelIndex& index) { offerRow(model->rowAt(index.row()).value("Name").toString()); });
    auto* reference = new QWidget;
    auto* layout = new QVBoxLayout(reference);
    layout->setContentsMargins({});
    layout->addWidget(view, 1);
    layout->addWidget(
        newParagraph("referenceHelp", Tone::Muted, tr("Double-click a parameter, or press Enter on it, to set it.")));
    return reference;
}

AdvancedRow* AdvancedPage::addRow() {
    auto* row = new AdvancedRow(offered_);
    list_->append(row, row->fields());
    connect(row, &AdvancedRow::edited, this, &EditPage::changed);
    connect(row, &AdvancedRow::removalWanted, this, [this, row] {
        if (row->storedName().isEmpty())
            return removeRow(row);
        askBefore(row, tr("Restore the default?"),
                  tr("%1 returns to its default when you save.").arg(row->storedName()), tr("Restore the default"),
                  [this, row] { removeRow(row); });
    });
    return row;
}

void AdvancedPage::offerRow(const QString& name) {
    const QList<AdvancedRow*> rows = list_->rows<AdvancedRow>();
    auto found = std::ranges::find(rows, name, &AdvancedRow::name);
    if (found == rows.end())
        found = std::ranges::find(rows, QString(), &AdvancedRow::name);
    AdvancedRow* row = found == rows.end() ? addRow() : *found;
    row->setName(name);
    row->focusValue();
}

void AdvancedPage::removeRow(AdvancedRow* row) {
    list_->remove(row);
    Q_EMIT changed();
}

void AdvancedPage::load(const StoredProcess& process) {
    const QSignalBlocker filling(this);
    list_->clear();
    stored_.clear();
    for (const Parameter* parameter : offered_) {
        const QString name = QString::fromStdString(parameter->name);
        if (!process.values.contains(name))
            continue;
        stored_[name] = process.values[name];
        addRow()->setStored(name, stored_[name]);
    }
    addRow();
}

ParameterWords AdvancedPage::changes() const {
    ParameterWords words;
    QMap<QString, QString> gone = stored_;
    for (const AdvancedRow* row : list_->rows<AdvancedRow>()) {
        gone.remove(row->isIgnored() ? row->storedName() : row->name());
        if (!row->isIgnored() && stored_.value(row->name()) != row->value())
            words << settingOf(row->name(), row->value());
    }
    for (auto setting = gone.begin(); setting != gone.end(); ++setting)
        words << settingOf(setting.key(), {});
    return words;
}

QString AdvancedPage::mistakeOf(const AdvancedRow& row) const {
    if (row.parameter())
        return mistakeIn(row.name(), row.value());
    if (elsewhere_.contains(row.name()))
        return tr("%1 has a field of its own, on the tab “%2”.").arg(row.name(), elsewhere_[row.name()]);
    std::vector<std::string> names;
    std::ranges::transform(offered_, std::back_inserter(names), &Parameter::name);
    return tr("%1 is not a parameter that can be set for this process.").arg(row.name()) +
           QString::fromStdString(didYouMean(row.name().toStdString(), names));
}

bool AdvancedPage::check() {
    bool isValid = true;
    QSet<QString> names;
    for (const AdvancedRow* row : list_->rows<AdvancedRow>()) {
        QString mistake;
        if (!row->isIgnored()) {
            mistake = names.contains(row->name()) ? tr("Another row sets this parameter.") : mistakeOf(*row);
            names << row->name();
        }
        row->note().setMistake(mistake);
        isValid &= mistake.isEmpty();
    }
    return isValid;
}

bool AdvancedPage::mark(const QString& name, std::optional<int> /*rule*/, const QString& text) {
    for (const AdvancedRow* row : list_->rows<AdvancedRow>()) {
        if (!row->isIgnored() && row->name() == name) {
            row->note().setMistake(text);
            return true;
        }
    }
    return false;
}

} // namespace twintrail
