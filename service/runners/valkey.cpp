#include "service/runners/valkey.hpp"

#include <array>
#include <span>
#include <system_error>

#include <fmt/format.h>
#include <hiredis/hiredis.h>
#include <nlohmann/json.hpp>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "checks/system/process/authorities.hpp"

namespace docent::runners {
namespace {

using nlohmann::json;

/// For connecting, and for each read and write.
constexpr timeval kSocketWait{.tv_sec = 5};
constexpr std::size_t kReadBytes = 16UZ << 10U;

json value_of(const redisReply& reply) {
    switch (reply.type) {
        case REDIS_REPLY_ERROR:
            throw QueueError(std::string(reply.str, reply.len));
        case REDIS_REPLY_INTEGER:
            return reply.integer;
        case REDIS_REPLY_STRING:
        case REDIS_REPLY_STATUS:
            return std::string(reply.str, reply.len);
        case REDIS_REPLY_ARRAY: {
            json items = json::array();
            for (const redisReply* item : std::span(reply.element, reply.elements))
                items.push_back(value_of(*item));
            return items;
        }
        default:
            return nullptr;
    }
}

std::string encoded(const Command& command) {
    std::vector<const char*> words;
    std::vector<std::size_t> sizes;
    for (const std::string& word : command) {
        words.push_back(word.data());
        sizes.push_back(word.size());
    }
    char* text = nullptr;
    const auto size =
        redisFormatCommandArgv(&text, static_cast<int>(words.size()), words.data(), sizes.data());
    if (size < 0) throw std::bad_alloc();
    const std::unique_ptr<char, decltype(&redisFreeCommand)> owned(text, redisFreeCommand);
    return {text, static_cast<std::size_t>(size)};
}

[[noreturn]] void throw_stream_error() {
    const int error = errno;
    const char* reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    if (reason != nullptr) throw QueueError(reason);
    if (error == EAGAIN) throw QueueError("no answer in time");
    throw QueueError(error == 0 ? "the connection was closed" : std::generic_category().message(error));
}

}  // namespace

/// conda-forge builds hiredis without TLS. So hiredis connects and knows the protocol, and the bytes go
/// through OpenSSL, encrypted or not.
class Valkey::Link {
public:
    explicit Link(const config::QueueAddress& address) {
        redisOptions options{.options = REDIS_OPT_PREFER_IP_UNSPEC,
                             .connect_timeout = &kSocketWait,
                             .command_timeout = &kSocketWait};
        REDIS_OPTIONS_SET_TCP(&options, address.host.c_str(), address.port);
        context_.reset(redisConnectWithOptions(&options));
        if (!context_) throw std::bad_alloc();
        if (context_->err != 0) throw QueueError(context_->errstr);
        stream_.reset(BIO_new_socket(context_->fd, BIO_NOCLOSE));
        if (address.encrypted) encrypt(address);
        if (!address.password.empty())
            exchange({{"AUTH", address.user.empty() ? "default" : address.user, address.password}});
        if (address.database != 0) exchange({{"SELECT", std::to_string(address.database)}});
    }

    /// Returns the last reply.
    json exchange(const std::vector<Command>& commands) {
        std::string text;
        for (const Command& command : commands) text += encoded(command);
        for (std::string_view rest = text; !rest.empty();) {
            std::size_t written = 0;
            errno = 0;
            if (BIO_write_ex(stream_.get(), rest.data(), rest.size(), &written) != 1 && errno != EINTR)
                throw_stream_error();
            rest.remove_prefix(written);
        }
        json last;
        for (std::size_t count = 0; count < commands.size(); ++count) last = receive();
        return last;
    }

private:
    void encrypt(const config::QueueAddress& address) {
        const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> tls(SSL_CTX_new(TLS_client_method()),
                                                                    SSL_CTX_free);
        const auto authorities =
            address.ca_file.empty() ? checks::process::system_ca_file() : address.ca_file;
        if (SSL_CTX_load_verify_file(tls.get(), authorities.c_str()) != 1) {
            ERR_clear_error();
            throw QueueError(fmt::format("no certificate can be read from {}", authorities.native()));
        }
        SSL_CTX_set_verify(tls.get(), SSL_VERIFY_PEER, nullptr);
        stream_.reset(BIO_push(BIO_new_ssl(tls.get(), 1), stream_.release()));
        SSL* session = nullptr;
        BIO_get_ssl(stream_.get(), &session);
        SSL_set_tlsext_host_name(session, address.host.c_str());
        errno = 0;
        if (SSL_set1_host(session, address.host.c_str()) == 1 && BIO_do_handshake(stream_.get()) == 1) return;
        const auto verdict = SSL_get_verify_result(session);
        if (verdict == X509_V_OK) throw_stream_error();
        ERR_clear_error();
        throw QueueError(
            fmt::format("its certificate is refused: {}", X509_verify_cert_error_string(verdict)));
    }

    json receive() {
        void* reply = nullptr;
        while (redisReaderGetReply(context_->reader, &reply) == REDIS_OK && reply == nullptr) {
            std::array<char, kReadBytes> bytes;
            std::size_t count = 0;
            errno = 0;
            if (BIO_read_ex(stream_.get(), bytes.data(), bytes.size(), &count) != 1 && errno != EINTR)
                throw_stream_error();
            redisReaderFeed(context_->reader, bytes.data(), count);
        }
        if (reply == nullptr) throw QueueError("it does not answer as Valkey does");
        const std::unique_ptr<void, decltype(&freeReplyObject)> owned(reply, freeReplyObject);
        return value_of(*static_cast<const redisReply*>(reply));
    }

    std::unique_ptr<redisContext, decltype(&redisFree)> context_{nullptr, redisFree};
    std::unique_ptr<BIO, decltype(&BIO_free_all)> stream_{nullptr, BIO_free_all};
};

Valkey::Valkey(config::QueueAddress address) : address_(std::move(address)) {}

Valkey::~Valkey() = default;

json Valkey::call(const Command& command) {
    return last_reply_to({command});
}

json Valkey::transact(const std::vector<Command>& commands) {
    std::vector<Command> all{{"MULTI"}};
    all.append_range(commands);
    all.push_back({"EXEC"});
    return last_reply_to(all);
}

json Valkey::last_reply_to(const std::vector<Command>& commands) {
    // After an error replies may be unread, so the link is kept only on success.
    std::unique_ptr<Link> link = link_ ? std::move(link_) : std::make_unique<Link>(address_);
    json reply = link->exchange(commands);
    link_ = std::move(link);
    return reply;
}

std::string shown(const config::QueueAddress& address) {
    return fmt::format("{}:{}", address.host.contains(':') ? "[" + address.host + "]" : address.host,
                       address.port);
}

}  // namespace docent::runners
