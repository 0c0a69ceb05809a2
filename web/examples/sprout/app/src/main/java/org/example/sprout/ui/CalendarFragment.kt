package org.example.sprout.ui

import android.os.Bundle
import android.view.View
import androidx.fragment.app.Fragment
import java.time.YearMonth
import java.time.format.DateTimeFormatter
import org.example.sprout.R
import org.example.sprout.data.Garden
import org.example.sprout.databinding.FragmentCalendarBinding

/** The past and coming waterings of one month. */
class CalendarFragment : Fragment(R.layout.fragment_calendar) {
    override fun onViewCreated(view: View, state: Bundle?) = turnTo(FragmentCalendarBinding.bind(view), YearMonth.now())

    private fun turnTo(binding: FragmentCalendarBinding, month: YearMonth) {
        val comingUp = Garden.all().filter { YearMonth.from(it.dueOn) == month }
        binding.title.text = month.format(DateTimeFormatter.ofPattern("LLLL"))
        binding.monthGrid.date = month.atDay(1).toEpochDay() * 86_400_000
        binding.agenda.adapter = PlantAdapter { goTo(PlantDetailFragment(), it.id) }.apply { show(comingUp) }
        binding.previousMonth.setOnClickListener { turnTo(binding, month.minusMonths(1)) }
        binding.nextMonth.setOnClickListener { turnTo(binding, month.plusMonths(1)) }
    }
}
