package org.example.sprout.ui

import android.os.Bundle
import android.view.View
import androidx.core.os.bundleOf
import androidx.fragment.app.DialogFragment
import androidx.fragment.app.Fragment
import org.example.sprout.R
import org.example.sprout.data.Garden
import org.example.sprout.databinding.DialogRemovePlantBinding

class RemovePlantDialog : DialogFragment(R.layout.dialog_remove_plant) {
    override fun onViewCreated(view: View, state: Bundle?) {
        val binding = DialogRemovePlantBinding.bind(view)
        binding.heading.text = getString(R.string.remove_question, Garden.all().first { it.id == plantId }.name)
        binding.keep.setOnClickListener { dismiss() }
        binding.confirmRemoval.setOnClickListener {
            Garden.delete(plantId)
            dismiss()
        }
    }

    companion object {
        fun ask(from: Fragment, plantId: Long) {
            RemovePlantDialog().apply { arguments = bundleOf("plant" to plantId) }.show(from.childFragmentManager, null)
        }
    }
}
