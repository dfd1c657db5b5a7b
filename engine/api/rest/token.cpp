#include "engine/api/rest/token.h"

#include "engine/model/error.h"
#include "engine/workspace/workspace_folder.h"

#include <QCryptographicHash>
#include <QFile>
#include <QRandomGenerator>
#include <QSaveFile>
#include <QTextStream>

#include <openssl/crypto.h>

#include <array>

namespace twintrail::rest {
namespace {

constexpr auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner;

[[noreturn]] void fail(const QFileDevice& file) {
    throw Error(ErrorKind::Storage,
                QString("The token in %1 cannot be used: %2.").arg(file.fileName(), file.errorString()).toStdString(),
                "Check the disk and the file's rights. If the file is deleted, the next start makes a new token.");
}

QByteArray storedToken(const QString& path) {
    QFile file(path);
    if (!file.exists())
        return {};
    const bool isPrivate =
        !file.permissions().testAnyFlags(QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther);
    if (!file.open(QIODevice::ReadOnly) || (!isPrivate && !file.setPermissions(ownerOnly)))
        fail(file);
    return QTextStream(&file).readAll().trimmed().toUtf8(); // The stream drops an editor's byte order mark.
}

QByteArray newToken(const QString& path) {
    std::array<quint32, 8> random{};
    QRandomGenerator::system()->generate(random.begin(), random.end());
    QByteArray token = QByteArray(reinterpret_cast<const char*>(random.data()), sizeof random).toHex();
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(ownerOnly) || file.write(token) < 0 || !file.commit())
        fail(file);
    return token;
}

QByteArray digestOf(QByteArrayView text) {
    return QCryptographicHash::hash(text, QCryptographicHash::Sha256);
}

} // namespace

Token::Token(const QString& workspace) : digest_(digestOf(textIn(workspace))) {}

QByteArray Token::textIn(const QString& workspace) {
    const QString path = workspace + '/' + WorkspaceFolder::tokenName;
    const QByteArray stored = storedToken(path);
    return stored.isEmpty() ? newToken(path) : stored;
}

bool Token::accepts(std::string_view offered) const {
    const QByteArray digest = digestOf(QByteArrayView(offered.data(), std::ssize(offered)));
    return CRYPTO_memcmp(digest.constData(), digest_.constData(), static_cast<std::size_t>(digest_.size())) == 0;
}

} // namespace twintrail::rest
