#include "views/efficiency/peaks_editor.h"

#include "views/look/settings.h"
#include "views/look/widgets.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QLocale>

namespace stepscope {
namespace {

struct PeaksEditor {
    Q_DECLARE_TR_FUNCTIONS(PeaksEditor)
};

struct PeakField {
    const char* key;
    const char* title;
    double DevicePeaks::* peak;
};
constexpr PeakField kPeakFields[] = {
    {"half", QT_TRANSLATE_NOOP("PeaksEditor", "16-bit TFLOP/s"), &DevicePeaks::half},
    {"float", QT_TRANSLATE_NOOP("PeaksEditor", "32-bit TFLOP/s"), &DevicePeaks::plainFloat},
    {"tf32", QT_TRANSLATE_NOOP("PeaksEditor", "TF32 TFLOP/s"), &DevicePeaks::tensorFloat},
    {"byte", QT_TRANSLATE_NOOP("PeaksEditor", "8-bit TFLOP/s"), &DevicePeaks::byte},
    {"bandwidth", QT_TRANSLATE_NOOP("PeaksEditor", "Memory, GB/s"), &DevicePeaks::bandwidth}};

QString peakKey(const QString& device, const PeakField& field)
{
    return QStringLiteral("peaks/device-%1/%2")
        .arg(QString::fromLatin1(device.toUtf8().toPercentEncoding()), QLatin1String(field.key));
}

} // namespace

DevicePeaks savedPeaks(const QString& device)
{
    const Settings settings;
    DevicePeaks peaks;
    for (const PeakField& field : kPeakFields)
        peaks.*field.peak = settings.value(peakKey(device, field)).toDouble();
    return peaks;
}

void editPeaks(QWidget* parent, const QString& device, const DevicePeaks& known,
               const std::function<void()>& saved)
{
    QDialog& dialog = *new QDialog(parent);
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    dialog.setWindowTitle(PeaksEditor::tr("Peaks of the device"));
    auto* form = new QFormLayout(&dialog);
    form->addRow(makeLabel(
        PeaksEditor::tr("Enter dense rates. Data sheets often give sparse ones, which are twice as high."),
        TextStyle::Muted));
    const DevicePeaks entered = savedPeaks(device);
    std::vector<QDoubleSpinBox*> boxes;
    for (const PeakField& field : kPeakFields) {
        QDoubleSpinBox* box = boxes.emplace_back(new QDoubleSpinBox);
        box->setObjectName(QLatin1String(field.key));
        box->setRange(0, 1e6);
        box->setDecimals(1);
        box->setSpecialValueText(
            known.*field.peak > 0
                ? PeaksEditor::tr("%1, as known").arg(QLocale().toString(known.*field.peak, 'f', 0))
                : PeaksEditor::tr("Not known"));
        box->setValue(entered.*field.peak);
        form->addRow(PeaksEditor::tr(field.title), box);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form->addRow(buttons);
    QObject::connect(&dialog, &QDialog::accepted, parent, [device, boxes, saved] {
        Settings settings;
        for (std::size_t index = 0; const PeakField& field : kPeakFields)
            settings.setValue(peakKey(device, field), boxes[index++]->value());
        saved();
    });
    dialog.open();
}

} // namespace stepscope
