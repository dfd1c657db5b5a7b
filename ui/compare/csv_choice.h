#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace twintrail {

/// Opens `fileChoice` for a new CSV file, whose suggested name begins with `stem`.
void chooseCompareCsv(QWidget* parent, const QString& title, const QString& stem,
                      std::function<void(const QString&)> chosen);

} // namespace twintrail
