package org.example.sprout.ui

import android.content.Intent
import android.os.Bundle
import android.view.View
import androidx.fragment.app.Fragment
import java.time.LocalDate
import java.time.MonthDay
import java.time.format.DateTimeFormatter
import org.example.sprout.R
import org.example.sprout.data.Garden
import org.example.sprout.databinding.FragmentHolidayBinding
import org.example.sprout.reminders.ReminderScheduler

/** Holiday mode puts off every reminder until the user is back. */
class HolidayFragment : Fragment(R.layout.fragment_holiday) {
    override fun onViewCreated(view: View, state: Bundle?) {
        val binding = FragmentHolidayBinding.bind(view)
        binding.up.setOnClickListener { leave() }
        binding.pauseReminders.setOnClickListener {
            ReminderScheduler(requireContext()).startOn(dayOf(binding.returnDate.text), SettingsFragment.MORNING)
            leave()
        }
        binding.sendCareSheet.setOnClickListener {
            val needy = Garden.dueBy(dayOf(binding.returnDate.text))
            val sheet = needy.joinToString("\n") { "${it.name}, ${it.room}: ${maxOf(it.dueOn, dayOf(binding.leaveDate.text))}" }
            startActivity(Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, sheet))
        }
    }

    private fun dayOf(typed: CharSequence): LocalDate {
        val day = MonthDay.parse(typed, DateTimeFormatter.ofPattern("d MMMM")).atYear(LocalDate.now().year)
        return if (day.isBefore(LocalDate.now())) day.plusYears(1) else day
    }
}
