#pragma once

#include "model/core/events.h"

#include <QColor>
#include <QFont>

#include <optional>
#include <string_view>

namespace stepscope {

enum class MemoryKind : std::uint8_t;
enum class PathKind : std::uint8_t;
enum class WorkClass : std::uint8_t;

/// What a fill stands for. It has the same colour on every page.
enum class Meaning { Compute, Backward, Optimizer, Communication, Input, Copy, Host, Idle };

enum class TextStyle {
    Body,
    Muted,    ///< Body in the muted colour.
    Small,    ///< Axis ticks and column headings, muted.
    Strong,   ///< Semibold.
    Heading,  ///< Of a section.
    Headline, ///< The finding and the key figures.
    Code,     ///< SQL and paths.
};

enum class ThemeChoice { System, Light, Dark };

/// Colours by meaning. Get it on the GUI thread; the reference stays valid, and any thread may read it.
struct Theme {
    bool isDark = false;
    QColor canvas;
    QColor panel;
    QColor hairline;
    QColor text;
    QColor muted;
    QColor link;      ///< Also the focus ring.
    QColor selection; ///< Behind a selected row, and share bars.
    QColor error;

    /// Follows the application's palette, so widgets repaint when it changes.
    static const Theme& current();

    QColor fill(Meaning meaning) const;
    QColor fill(WorkClass kind) const;
    QColor fill(PathKind kind) const;
    QColor fill(MemoryKind kind) const;
    /// Nothing for a role that has no colour of its own: use fillOfName() then.
    static std::optional<Meaning> meaningOf(Role role, Phase phase = Phase::None);
    /// The fill with a slight, stable shift of lightness, to tell neighbours apart.
    QColor fill(Meaning meaning, std::string_view name) const;
    QColor fill(WorkClass kind, std::string_view name) const;
    /// A calm colour that depends on nothing but the name.
    QColor fillOfName(std::string_view name) const;
    /// By meaning where the role or phase has one, or else by name.
    QColor fill(Role role, Phase phase, std::string_view name) const;
    /// Shades of one meaning for a ranked list: `index` 0 of `count` is the strongest.
    QColor shade(Meaning meaning, int index, int count) const;
    /// Distinct colours for series with no meaning of their own. They repeat after seven.
    QColor series(int index) const;

    /// Black or white, whichever reads better on `fill`.
    static QColor labelOn(const QColor& fill);
    /// `from` at 0, `to` at 1.
    static QColor mix(const QColor& from, const QColor& to, double amount);

    static QFont font(TextStyle style = TextStyle::Body);
    /// Of a table row, from the font's height.
    static int rowHeight();
};

/// Sets the application's style, font and palette.
void applyTheme(ThemeChoice choice);

} // namespace stepscope
