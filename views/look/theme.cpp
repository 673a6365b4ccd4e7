#include "views/look/theme.h"

#include "model/rank/device/work_class.h"
#include "model/rank/graph/graph.h"
#include "model/rank/memory/memory.h"
#include "views/look/flat_style.h"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace stepscope {
namespace {

const Theme kLight{.isDark = false,
                   .canvas = QColor(0xFFFFFF),
                   .panel = QColor(0xF3F4F6),
                   .hairline = QColor(0xDDE0E4),
                   .text = QColor(0x1B1F24),
                   .muted = QColor(0x59616C),
                   .link = QColor(0x215FB3),
                   .selection = QColor(0xE0EAF8),
                   .error = QColor(0xB3261E)};
const Theme kDark{.isDark = true,
                  .canvas = QColor(0x1B1D21),
                  .panel = QColor(0x25282D),
                  .hairline = QColor(0x363A41),
                  .text = QColor(0xE4E7EB),
                  .muted = QColor(0x9DA5B0),
                  .link = QColor(0x7DB3FF),
                  .selection = QColor(0x2A3950),
                  .error = QColor(0xFF8A80)};

// By Meaning. They stay apart under the three colour-vision deficiencies.
constexpr std::array<QRgb, 8> kLightFills{0x215FB3, 0x29B9FF, 0x019567, 0xEAA829,
                                          0x964226, 0xAF7397, 0x444647, 0xDDE0E4};
constexpr std::array<QRgb, 8> kDarkFills{0x2D78DD, 0xBBDFFF, 0x0DBB84, 0xFCD64F,
                                         0xB95F32, 0xB58FAE, 0x727073, 0x363A41};

bool looksDark(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness();
}

std::uint64_t stableHash(std::string_view name)
{
    return XXH3_64bits(name.data(), name.size());
}

QColor shiftedBy(std::string_view name, const QColor& color)
{
    const int shift = int(stableHash(name) % 5) - 2;
    return Theme::mix(color, shift < 0 ? Qt::black : Qt::white, 0.06 * std::abs(shift));
}

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.panel, theme.canvas);
    const auto set = [&](const QColor& color, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles)
            palette.setColor(role, color);
    };
    set(theme.canvas, {QPalette::Window, QPalette::Base, QPalette::Light, QPalette::ToolTipText});
    set(theme.panel, {QPalette::AlternateBase, QPalette::Button, QPalette::Midlight});
    set(theme.hairline, {QPalette::Mid, QPalette::Dark, QPalette::Shadow});
    set(theme.text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                     QPalette::ToolTipBase});
    set(theme.muted, {QPalette::PlaceholderText});
    set(theme.link, {QPalette::Link, QPalette::LinkVisited});
    set(theme.selection, {QPalette::Highlight});
    set(theme.error, {QPalette::BrightText});
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::Link})
        palette.setColor(QPalette::Disabled, role, Theme::mix(theme.muted, theme.canvas, 0.35));
    return palette;
}

QFont bodyFont(QFont system)
{
    constexpr double kLeastPoints = 9.75;
    system.setFamilies({QStringLiteral("Inter"), system.family(), QStringLiteral("Noto Sans CJK SC")});
    system.setPointSizeF(std::max(system.pointSizeF(), kLeastPoints));
    system.setHintingPreference(QFont::PreferVerticalHinting);
    return system;
}

} // namespace

const Theme& Theme::current()
{
    return looksDark(QGuiApplication::palette()) ? kDark : kLight;
}

QColor Theme::fill(Meaning meaning) const
{
    return {(isDark ? kDarkFills : kLightFills)[std::size_t(meaning)]};
}

QColor Theme::fill(WorkClass kind) const
{
    // Products are blue, and work that only moves memory is not.
    constexpr std::array<QRgb, 6> kLightClasses{0x215FB3, 0x173A6B, 0x29B9FF, 0x7A5CC7, 0x6CBFB0, 0xD9705F};
    constexpr std::array<QRgb, 6> kDarkClasses{0x2D78DD, 0x6F8FC9, 0xBBDFFF, 0xA48BEB, 0x4FA597, 0xE58B7C};
    if (kind < WorkClass::Optimizer)
        return {(isDark ? kDarkClasses : kLightClasses)[std::size_t(kind)]};
    return kind == WorkClass::Other ? mix(muted, canvas, 0.3)
                                    : fill(kind == WorkClass::Optimizer ? Meaning::Optimizer
                                           : kind == WorkClass::Copy    ? Meaning::Copy
                                                                        : Meaning::Communication);
}

QColor Theme::fill(PathKind kind) const
{
    constexpr std::array kMeanings{Meaning::Host, Meaning::Input,         Meaning::Host, Meaning::Compute,
                                   Meaning::Copy, Meaning::Communication, Meaning::Idle};
    const QColor color = fill(kMeanings.at(std::size_t(kind)));
    return kind == PathKind::Launch ? mix(color, isDark ? text : canvas, 0.5) : color;
}

std::optional<Meaning> Theme::meaningOf(Role role, Phase phase)
{
    switch (role) {
    case Role::Communication:
    case Role::HostCommunication:
        return Meaning::Communication;
    case Role::Copy:
        return Meaning::Copy;
    case Role::DeviceWait:
    case Role::Free:
    case Role::Bookkeeping:
        return Meaning::Idle;
    default:
        break;
    }
    switch (phase) {
    case Phase::Step:
    case Phase::Iteration:
    case Phase::Chosen:
        return Meaning::Host;
    case Phase::Input:
        return Meaning::Input;
    case Phase::Forward:
        return Meaning::Compute;
    case Phase::Backward:
        return Meaning::Backward;
    case Phase::Optimizer:
        return Meaning::Optimizer;
    case Phase::None:
    case Phase::Replay:
        break;
    }
    if (role == Role::HostWait)
        return Meaning::Host;
    return role == Role::Compute ? std::optional(Meaning::Compute) : std::nullopt;
}

QColor Theme::fill(Meaning meaning, std::string_view name) const
{
    return shiftedBy(name, fill(meaning));
}

QColor Theme::fill(WorkClass kind, std::string_view name) const
{
    return shiftedBy(name, fill(kind));
}

QColor Theme::fillOfName(std::string_view name) const
{
    // Washed out, so that fills with a meaning stand out among them.
    const std::uint64_t hash = stableHash(name);
    const float hue = float(hash % 24) / 24;
    const float shift = float(hash / 24 % 3) * 0.035F;
    return (isDark ? QColor::fromHslF(hue, 0.2F, 0.3F + shift) : QColor::fromHslF(hue, 0.32F, 0.73F + shift))
        .toRgb();
}

QColor Theme::fill(Role role, Phase phase, std::string_view name) const
{
    const auto meaning = meaningOf(role, phase);
    return meaning ? fill(*meaning, name) : fillOfName(name);
}

QColor Theme::shade(Meaning meaning, int index, int count) const
{
    const QColor base = fill(meaning);
    if (count < 2)
        return base;
    if (index == 0)
        return mix(base, isDark ? Qt::white : Qt::black, 0.35);
    return mix(base, canvas, (isDark ? 0.75 : 0.9) * (index - 1) / (count - 1));
}

QColor Theme::fill(MemoryKind kind) const
{
    using enum Meaning;
    constexpr std::array<Meaning, kMemoryKinds> kMeanings{Host,     Input,   Optimizer, Communication,
                                                          Backward, Compute, Copy};
    return kind == MemoryKind::Unknown ? mix(muted, canvas, 0.4) : fill(kMeanings.at(std::size_t(kind)));
}

QColor Theme::series(int index) const
{
    constexpr std::array kOrder{Meaning::Compute,  Meaning::Communication, Meaning::Optimizer, Meaning::Copy,
                                Meaning::Backward, Meaning::Input,         Meaning::Host};
    return fill(kOrder[std::size_t(index) % kOrder.size()]);
}

QColor Theme::labelOn(const QColor& fill)
{
    const auto linear = [](double part) { return std::pow((part + 0.055) / 1.055, 2.4); };
    const double luminance =
        0.2126 * linear(fill.redF()) + 0.7152 * linear(fill.greenF()) + 0.0722 * linear(fill.blueF());
    constexpr double kEqualContrast = 0.179;
    return luminance > kEqualContrast ? Qt::black : Qt::white;
}

QColor Theme::mix(const QColor& from, const QColor& to, double amount)
{
    const auto part = [amount](int first, int second) {
        return int(std::lround(first + (second - first) * std::clamp(amount, 0.0, 1.0)));
    };
    return {part(from.red(), to.red()), part(from.green(), to.green()), part(from.blue(), to.blue())};
}

QFont Theme::font(TextStyle style)
{
    QFont font = QGuiApplication::font();
    const auto scale = [&font](double factor, QFont::Weight weight) {
        font.setPointSizeF(font.pointSizeF() * factor);
        font.setWeight(weight);
    };
    switch (style) {
    case TextStyle::Body:
    case TextStyle::Muted:
        break;
    case TextStyle::Small:
        scale(0.92, QFont::Normal);
        break;
    case TextStyle::Strong:
        scale(1, QFont::DemiBold);
        break;
    case TextStyle::Heading:
        scale(1.15, QFont::DemiBold);
        break;
    case TextStyle::Headline:
        scale(1.65, QFont::DemiBold);
        break;
    case TextStyle::Code:
        font.setFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
        font.setStyleHint(QFont::Monospace);
        break;
    }
    return font;
}

int Theme::rowHeight()
{
    return QFontMetrics(font()).height() + 8;
}

void applyTheme(ThemeChoice choice)
{
    // What the desktop wants can be read only before it is first overridden.
    static const bool systemIsDark = [] {
        const bool dark = looksDark(QGuiApplication::palette());
        QApplication::setStyle(makeFlatStyle());
        QApplication::setFont(bodyFont(QApplication::font()));
        QToolTip::setFont(Theme::font(TextStyle::Small));
        return dark;
    }();
    const bool dark = choice == ThemeChoice::System ? systemIsDark : choice == ThemeChoice::Dark;
    const QPalette palette = paletteOf(dark ? kDark : kLight);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace stepscope
