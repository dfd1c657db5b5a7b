#include "ui/common/buttons.h"
#include "ui/common/engine_link.h"
#include "ui/common/panes.h"
#include "ui/common/screen_dialog.h"
#include "ui/common/screens.h"
#include "ui/common/single_dialog.h"
#include "ui/common/theme.h"
#include "ui/settings/channels_page.h"
#include "ui/settings/looks_page.h"
#include "ui/settings/rest_page.h"
#include "ui/settings/service_page.h"
#include "ui/settings/workspace_page.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTabWidget>

namespace twintrail {

class SettingsDialog final : public ScreenDialog {
    Q_OBJECT

public:
    SettingsDialog(EngineLink& link, QWidget* parent)
        : ScreenDialog("settingsDialog", tr("Settings"), parent, {58, 36}), pages_(new QTabWidget) {
        pages_->setObjectName("pages");
        addPage("notifications", tr("&Notifications"), new ChannelsPage(link));
        addPage("rest", tr("REST A&PI"), new RestPage(link));
        if (link.kind() != Session::Kind::Demo)
            addPage("service", tr("&Service"), new ServicePage(link));
        addPage("looks", tr("&Language and appearance"), new LooksPage);
        addPage("workspace", tr("&Workspace"), new WorkspacePage(link));
        auto* close = newButton("close", tr("Close"));
        connect(close, &QPushButton::clicked, this, &QDialog::reject);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(pages_, 1);
        layout->addWidget(close, 0, Qt::AlignRight);
        // No one button suits Return on every page.
        for (QPushButton* button : findChildren<QPushButton*>())
            button->setAutoDefault(false);
    }

private:
    void addPage(const QString& name, const QString& title, QWidget* page) {
        page->layout()->setContentsMargins(QMargins() + lines(this, 1));
        page->layout()->setSpacing(lines(this, 0.7));
        pages_->addTab(newScrollingPage(name, page), title);
    }

    QTabWidget* pages_;
};

void openSettings(EngineLink& link, QWidget* parent) {
    showSingle<SettingsDialog>(link, parent);
}

} // namespace twintrail

#include "settings_dialog.moc"
