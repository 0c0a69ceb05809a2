package org.example.sprout.ui;

import android.content.Context;
import android.content.SharedPreferences;
import android.os.Bundle;
import android.view.View;
import android.widget.Switch;
import androidx.fragment.app.Fragment;
import java.time.LocalDate;
import java.time.LocalTime;
import org.example.sprout.R;
import org.example.sprout.reminders.ReminderScheduler;

public final class SettingsFragment extends Fragment {
    public static final LocalTime MORNING = LocalTime.of(8, 30);

    public SettingsFragment() {
        super(R.layout.fragment_settings);
    }

    @Override
    public void onViewCreated(View view, Bundle state) {
        ReminderScheduler scheduler = new ReminderScheduler(requireContext());
        Switch daily = view.findViewById(R.id.reminders_enabled);
        daily.setOnCheckedChangeListener((button, isOn) -> {
            if (isOn) {
                scheduler.startOn(LocalDate.now(), MORNING);
            } else {
                scheduler.stop();
            }
        });
        remember(view.findViewById(R.id.vibrate), "vibrate");
        remember(view.findViewById(R.id.dark_theme), "dark");
        remember(view.findViewById(R.id.monday_first), "monday");
        view.findViewById(R.id.open_holiday).setOnClickListener(row -> MainActivityKt.goTo(this, new HolidayFragment(), 0));
    }

    private void remember(Switch toggle, String key) {
        SharedPreferences settings = requireContext().getSharedPreferences("settings", Context.MODE_PRIVATE);
        toggle.setChecked(settings.getBoolean(key, false));
        toggle.setOnCheckedChangeListener((button, isOn) -> settings.edit().putBoolean(key, isOn).apply());
    }
}
