#include "ui/previews/preview_list.h"

#include "ui/common/labels.h"
#include "ui/common/views.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTreeView>

namespace twintrail {

PreviewList::PreviewList(const QString& objectName, const QString& accessibleName, const QString& narrowText)
    : search_(new QLineEdit), narrow_(new QCheckBox(narrowText)), view_(newListView("tree", accessibleName)),
      summary_(new TextLabel("summary", Tone::Muted)) {
    setObjectName(objectName);
    search_->setObjectName("search");
    search_->setAccessibleName(tr("Search tables"));
    search_->setPlaceholderText(tr("Search tables"));
    search_->setClearButtonEnabled(true);
    narrow_->setObjectName("narrow");
    view_->header()->setObjectName(objectName + "Columns");

    auto* top = new QHBoxLayout;
    top->addWidget(search_, 1);
    top->addWidget(narrow_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(view_, 1);
    layout->addWidget(summary_);

    connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) {
        searchText_ = text.trimmed();
        showRows();
    });
    connect(narrow_, &QCheckBox::toggled, this, [this] { showRows(); });
}

void PreviewList::setModel(QAbstractItemModel* model, std::initializer_list<double> widths) {
    view_->setModel(model);
    int column = 0;
    for (const double width : widths)
        view_->header()->resizeSection(column++, lines(this, width));
}

bool PreviewList::isNarrowed() const {
    return narrow_->isChecked();
}

bool PreviewList::matchesSearch(const QString& name) const {
    return name.contains(searchText_, Qt::CaseInsensitive);
}

void PreviewList::setSummary(const QString& text) {
    summary_->setText(text);
}

} // namespace twintrail
